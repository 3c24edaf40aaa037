-- Table 4 and Figure 6: the baseline probit, one row per cell and stereotype.
{{ config(meta={'store': 'view'}) }}

{{ exhibit("spec = 'baseline'") }}
