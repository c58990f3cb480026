-- The recording bias of each game's rink against the league, over the three years before the game
-- date. A recorded distance maps to the league's distance at the same quantile.
-- distance_corrections holds the feet to add to a recorded distance of 0, 5, ..., 70 feet.
{% set bin_feet, bin_count, prior_shots = 5, 14, 1000 %}

with game_counts as (
    select
        game_id,
        count(*) as shot_count,
        count(*) filter (where not is_on_goal) as miss_count,
        -- Element i is the number of shots from at most i * bin_feet.
        [
            {% for bin in range(1, bin_count) %}
                count(*) filter (where shot_distance <= {{ bin * bin_feet }}){{ ',' if not loop.last }}
            {% endfor %}
        ] as cumulative_counts
    from {{ ref('int_shot_in_game') }}
    where not is_blocked and not is_penalty_shot and is_located
    group by game_id
),

-- A rink's shares are shrunk toward the league's, with a weight of prior_shots.
shares as (
    select
        game_id,
        sum(shot_count) over league as league_shot_count,
        coalesce(sum(shot_count) over rink, 0) + {{ prior_shots }} as rink_weight,
        (sum(miss_count) over league) / league_shot_count as league_miss_share,
        (coalesce(sum(miss_count) over rink, 0) + {{ prior_shots }} * league_miss_share)
        / rink_weight as rink_miss_share,
        [
            0,
            {% for bin in range(1, bin_count) %}
                (sum(cumulative_counts[{{ bin }}]) over league) / league_shot_count,
            {% endfor %}
            1
        ] as league_cdf,
        [
            0,
            {% for bin in range(1, bin_count) %}
                (
                    coalesce(sum(cumulative_counts[{{ bin }}]) over rink, 0)
                    + {{ prior_shots }} * league_cdf[{{ bin + 1 }}]
                ) / rink_weight,
            {% endfor %}
            1
        ] as rink_cdf
    from {{ ref('dim_game') }}
    left join game_counts using (game_id)
    window
        league as (
            order by game_date range between interval 3 year preceding and interval 1 day preceding
        ),
        rink as (
            partition by venue order by game_date
            range between interval 3 year preceding and interval 1 day preceding
        )
),

bin_edges as (
    select
        game_id,
        rink_miss_share - league_miss_share as miss_bias,
        league_cdf,
        unnest(range({{ bin_count + 1 }})) * {{ bin_feet }} as recorded_feet,
        unnest(rink_cdf) as rink_quantile
    from shares
),

-- Invert league_cdf at rink_quantile by linear interpolation.
league_distances as (
    select
        *,
        greatest(len(list_filter(league_cdf, lambda share: share < rink_quantile)), 1) as lower_index,
        {{ bin_feet }} * (
            lower_index - 1 + (rink_quantile - league_cdf[lower_index])
            / nullif(league_cdf[lower_index + 1] - league_cdf[lower_index], 0)
        ) as league_feet
    from bin_edges
)

select
    game_id,
    round(coalesce(any_value(miss_bias), 0), 4) as rink_miss_bias,
    list(round(coalesce(league_feet - recorded_feet, 0), 2) order by recorded_feet)
        as distance_corrections
from league_distances
group by game_id
