"""Running dbt, and reading and publishing what it builds."""
