select * from {{ source('players', 'rapm_reliability') }}
order by season, strength, measure, side
