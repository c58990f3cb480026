select * from {{ source('xg', 'promotion') }}
order by entry
