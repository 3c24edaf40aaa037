"""Reads every view and calls every macro of a warehouse.   usage: old_duckdb.py WAREHOUSE"""

import sys

import duckdb

connection = duckdb.connect()
connection.execute(f"attach '{sys.argv[1]}' as results (read_only); use results")
views = connection.sql("select schema_name, view_name from duckdb_views() where not internal").fetchall()
for schema, name in views:
    connection.sql(f"from {schema}.{name} limit 1").fetchall()
for query in ("from ad_phrases(['sim-0001'])", "from top_phrases(['sim-0001'])", "from closest_phrases('memory')"):
    assert connection.sql(query).fetchall()
assert connection.sql("select phrase_similarity('heavy boxes', 'boxes heavy')").fetchall()[0][0] > 0.999
print(f"DuckDB {duckdb.__version__} reads {len(views)} views and every macro.")
