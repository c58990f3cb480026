select * from {{ source('gates', 'gate_result') }}
order by suite, subject, position
