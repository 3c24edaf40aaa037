* Refits the gaps{{ " and Table 4" if pairs }}. Run it in this folder: do refit.do
* This script has not been run by the agelens project, which has no Stata. refit.R is the tested one.
{% if is_simulated %}
* SIMULATED DATA
{% endif %}
version 14

* The gaps. A coefficient is the arm's rate less the reference group's, so the gap is its negative.
use application_sample.dta, clear
egen long ad = group(ad_id)
egen long cluster_n = group(gap_cluster)
encode arm, generate(arm_n)
replace arm_n = 0 if is_reference
{% for name in applications.categories %}
encode {{ name }}, generate({{ name }}_n)
{% endfor %}

local controls {{ applications.numbers | join(" ") }}{% for name in applications.categories %} i.{{ name }}_n{% endfor %}

foreach outcome of varlist {{ applications.outcomes | join(" ") }} {
    regress `outcome' ib0.arm_n [pweight = weight], vce(cluster cluster_n)
    regress `outcome' ib0.arm_n `controls' [pweight = weight], vce(cluster cluster_n)
{% if "fixed_effects" in applications.models %}
    * areg counts every ad as a parameter, so its errors are larger than those of agelens and of reghdfe.
    areg `outcome' ib0.arm_n `controls' [pweight = weight], absorb(ad) vce(cluster cluster_n)
{% endif %}
}
{% if pairs %}

* Table 4.
use estimation_sample.dta, clear
egen long ad = group(ad_id)
encode cell, generate(cell_n)
{% for name in pairs.categories %}
encode {{ name }}, generate({{ name }}_n)
{% endfor %}

local scores {{ pairs.scores | join(" ") }}
local controls {{ pairs.numbers | join(" ") }}{% for name in pairs.categories %} i.{{ name }}_n{% endfor %}

levelsof cell_n, local(cells)
foreach cell of local cells {
    tabulate cell if cell_n == `cell'
    capture noisily probit against_older `scores' `controls' if cell_n == `cell', vce(cluster ad)
    if !_rc margins, dydx(`scores')
}
{% endif %}
