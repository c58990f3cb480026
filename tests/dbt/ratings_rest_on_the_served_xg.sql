-- Ratings must be fitted on the xG release in fct_shot_xg. This fails after an interrupted promotion,
-- until `rinkhouse build` refits them.
with rating_releases as (
    {% for table in ['rapm_rating', 'rapm_reliability', 'skill_rating', 'skill_evidence'] %}
        select xg_release from {{ source('players', table) }}
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select * from rating_releases
where rating_releases.xg_release != (select max(scores.xg_release) from {{ ref('fct_shot_xg') }} as scores)
