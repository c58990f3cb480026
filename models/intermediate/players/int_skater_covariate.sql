-- Each skater's usage and style in each sample of a pool's games. The columns that start with
-- `trait_` predict the prior mean of his ratings.
-- Goals and assists are excluded, because they would count finishing twice.
with usage as (
    select * from {{ ref('int_player_usage') }}
    where position is distinct from 'G'
),

pools as (
    select * from {{ ref('int_season_pool') }}
),

-- One sample per validation split, so that no covariate is computed from held-out games.
samples as (
    select
        season,
        unnest(['all', 'even', 'odd']) as sample_name,
        unnest([null, 0, 1]) as half
    from pools
    where season = member_season
    union all by name
    select
        season,
        'before ' || member_season as sample_name,
        member_season as before_season
    from pools
    union all by name
    select distinct
        season,
        'before ' || refit_date as sample_name,
        refit_date as before_date
    from usage
),

sample_totals as (
    select
        samples.season,
        samples.sample_name,
        usage.player_id,
        coalesce(arg_max(usage.position, usage.first_game_id) = 'D', false) as is_defender,
        sum(usage.games_with_shifts) as game_count,
        sum(usage.ev_seconds) / 3600 as ev_hours,
        {% for column in [
            'toi_seconds', 'penalties_taken', 'penalties_drawn', 'ev_seconds', 'pp_seconds',
            'sh_seconds', 'hits', 'hits_taken', 'takeaways', 'giveaways',
        ] %}
            sum(usage.{{ column }})::integer as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from samples
    inner join pools on samples.season = pools.season
    inner join usage on pools.member_season = usage.season
    where
        usage.toi_seconds > 0
        and coalesce(
            usage.half = samples.half,
            usage.season < samples.before_season,
            usage.refit_date < samples.before_date,
            true
        )
    group by all
),

shrunken_rates as (
    select
        *,
        {{ shrink_skater_rate('ev_seconds', 'game_count') }} as ev_seconds_per_game,
        {{ shrink_skater_rate('pp_seconds', 'game_count') }} as pp_seconds_per_game,
        {{ shrink_skater_rate('sh_seconds', 'game_count') }} as sh_seconds_per_game,
        {{ shrink_skater_rate('hits', 'ev_hours') }} as hits_per_hour,
        {{ shrink_skater_rate('hits_taken', 'ev_hours') }} as hits_taken_per_hour,
        {{ shrink_skater_rate('takeaways', 'ev_hours') }} as takeaways_per_hour,
        {{ shrink_skater_rate('giveaways', 'ev_hours') }} as giveaways_per_hour
    from sample_totals
    window peers as (partition by season, sample_name, is_defender)
)

select
    season,
    sample_name,
    player_id,
    is_defender,
    toi_seconds,
    penalties_taken,
    penalties_drawn,
    {{ standardize_covariate('ev_seconds_per_game') }} as trait_ev_seconds,
    {{ standardize_covariate('pp_seconds_per_game') }} as trait_pp_seconds,
    {{ standardize_covariate('sh_seconds_per_game') }} as trait_sh_seconds,
    {{ standardize_covariate('hits_per_hour') }} as trait_hits,
    {{ standardize_covariate('hits_taken_per_hour') }} as trait_hits_taken,
    {{ standardize_covariate('takeaways_per_hour') }} as trait_takeaways,
    {{ standardize_covariate('giveaways_per_hour') }} as trait_giveaways
from shrunken_rates
window peers as (partition by season, sample_name, is_defender)
