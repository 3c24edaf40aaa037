-- Which stereotypes predict discrimination, and where does the paper's probit see more than the verdict?
select
    term,
    finding,
    callbacks_per_100,
    p_adjusted,
    n_significant_probits,
    n_probits
from verdicts
where cell = 'all'
order by p_adjusted, term
