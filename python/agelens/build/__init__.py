"""Running the dbt project, and what its materialization calls."""
