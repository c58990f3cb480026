select * from {{ source('soccer_fits', 'soccer_source_difference') }}
