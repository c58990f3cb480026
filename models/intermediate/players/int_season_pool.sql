-- The seasons in each season's rating pool: itself and up to two earlier imported seasons, which
-- may be at most three years older.
with seasons as (
    select distinct season from {{ ref('dim_game') }}
)

select
    latest.season,
    members.season as member_season
from seasons as latest
inner join seasons as members on latest.season // 10000 - members.season // 10000 between 0 and 3
qualify row_number() over (partition by latest.season order by members.season desc) <= 3
