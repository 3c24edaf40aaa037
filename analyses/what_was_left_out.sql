-- What did the baseline leave out, and why?
select
    unit,
    reason,
    sum(n) as n
from exclusions
where spec is null or spec = 'baseline'
group by unit, reason
union all
select
    'pair' as unit,
    '(used in Table 4)' as reason,
    sum(n) as n
from fits
where spec = 'baseline' and outcome = 'against_older'
order by unit, reason
