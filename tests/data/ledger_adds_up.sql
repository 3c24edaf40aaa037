-- In each part of the report's ledger, what was read = what was left out + what was used.
select part, outcome
from {{ ref('report_ledger') }}
group by part, outcome
having sum(case when step = 'read' then n else -n end) != 0
