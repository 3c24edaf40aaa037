-- The paper's main table: the effect of one SD of each stereotype's score, with one column per cell.
pivot (
    select
        term_order,
        term,
        cell,
        printf('%.3f%s (%.3f)', estimate, stars, std_error) as result
    from table_4
)
on cell
using any_value(result)
order by term_order
