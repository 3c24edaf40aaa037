-- Table 4 and Figure 6: the baseline probit, one row per cell and stereotype.
{{ config(materialized='view') }}

{{ exhibit("spec = 'baseline'") }}
