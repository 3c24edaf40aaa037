- id: agelens
  name: Check job ads for age wording
  description: Stops a commit whose job ads have explicit age wording.
  entry: agelens check
  language: python
  files: (?i)\.(txt|md|markdown|html?|docx)$
  require_serial: true
