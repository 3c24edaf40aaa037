* Refits Table 4. Run it in this folder: do refit.do
* This script has not been run by the agelens project, which has no Stata. refit.R is the tested one.
{% if is_simulated %}
* SIMULATED DATA
{% endif %}
version 14
use estimation_sample.dta, clear
egen long ad = group(ad_id)
encode cell, generate(cell_n)
{% for name in categories %}
encode {{ name }}, generate({{ name }}_n)
{% endfor %}

local scores {{ scores | join(" ") }}
local controls {{ numbers | join(" ") }}{% for name in categories %} i.{{ name }}_n{% endfor %}

levelsof cell_n, local(cells)
foreach cell of local cells {
    tabulate cell if cell_n == `cell'
    capture noisily probit against_older `scores' `controls' if cell_n == `cell', vce(cluster ad)
    if !_rc margins, dydx(`scores')
}
