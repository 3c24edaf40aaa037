-- Table A2 and Figure 7: discrimination against younger applicants, one row per pooled cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec = 'baseline'", outcome='against_younger') }}
