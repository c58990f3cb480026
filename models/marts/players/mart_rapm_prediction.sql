-- The correlation of a season's RAPM, and of its raw rates, with the next imported season's rates.
with player_teams as (
    select
        season,
        player_id,
        team,
        sum(toi_seconds)::integer as toi_seconds,
        sum(cf - ca) as net_attempts,
        sum(xgf - xga) as net_xg
    from {{ ref('mart_skater_game') }}
    where strength = '5v5' and game_type = 'regular' and has_shifts and has_xg
    group by all
),

qualified_skaters as (
    select
        season,
        player_id,
        arg_max(team, (toi_seconds, team)) as main_team,
        {{ compute_per_60('net_attempts', true) }} as net_attempts60,
        {{ compute_per_60('net_xg', true) }} as net_xg60
    from player_teams
    group by all
    having sum(toi_seconds) >= 500 * 60
),

next_seasons as (
    select
        member_season as season,
        min(season) as next_season
    from {{ ref('int_season_pool') }}
    where season > member_season
    group by member_season
),

season_pairs as (
    select
        ratings.season,
        next_seasons.next_season,
        ratings.xg_release,
        earlier.main_team != later.main_team as has_changed_teams,
        unnest(['attempts', 'xg']) as measure,
        unnest([ratings.cf60 + ratings.ca60, ratings.xgf60 + ratings.xga60]) as rating,
        unnest([earlier.net_attempts60, earlier.net_xg60]) as raw_rate,
        unnest([later.net_attempts60, later.net_xg60]) as next_rate
    from {{ ref('mart_rapm') }} as ratings
    inner join next_seasons on ratings.season = next_seasons.season
    inner join qualified_skaters as earlier
        on ratings.season = earlier.season and ratings.player_id = earlier.player_id
    inner join qualified_skaters as later
        on next_seasons.next_season = later.season and ratings.player_id = later.player_id
)

select
    season_pairs.season,
    season_pairs.next_season,
    season_pairs.measure,
    cohorts.cohort,
    count(*)::integer as players,
    nullif(corr(season_pairs.rating, season_pairs.next_rate), 'nan') as rapm_correlation,
    nullif(corr(season_pairs.raw_rate, season_pairs.next_rate), 'nan') as raw_correlation,
    season_pairs.xg_release
from season_pairs
inner join (values ('all'), ('changed teams')) as cohorts (cohort)
    on cohorts.cohort = 'all' or season_pairs.has_changed_teams
group by all
having count(*) >= 10
order by all
