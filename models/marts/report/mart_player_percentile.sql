-- Only players with `evidence = 'enough'` are ranked, and only against each other.

-- A player with almost no special-teams time has a value near 0, which is not average performance.
with special_teams_players as (
    select
        season,
        player_id,
        if(strength = 'pp', 'power_play', 'penalty_kill') as metric
    from {{ ref('mart_skater_season') }}
    where
        game_type = 'regular' and strength in ('pp', 'sh')
        and toi_seconds >= 30 * (games_played - games_without_shifts)
),

measures as (
    select
        season,
        player_id,
        position,
        'value' as family,
        'war' as metric,
        war as value,
        war_low as low,
        war_high as high,
        evidence
    from {{ ref('mart_player_value') }}
    union all
    {% for component in get_value_components() %}
        select
            season,
            player_id,
            position,
            'value' as family,
            '{{ component }}' as metric,
            {{ component }} as value,
            null as low,
            null as high,
            evidence
        from {{ ref('mart_player_value') }}
        union all
    {% endfor %}
    {% for rating, se in [
        ('cf60', 'cf60_se'), ('xgf60', 'xgf60_se'), ('ca60', 'ca60_se'), ('xga60', 'xga60_se'),
    ] %}
        select
            season,
            player_id,
            position,
            'rapm' as family,
            '{{ rating }}' as metric,
            {{ rating }} as value,
            {{ rating }} - 1.96 * {{ se }} as low,
            {{ rating }} + 1.96 * {{ se }} as high,
            evidence
        from {{ ref('mart_rapm') }}
        where is_active
        union all
    {% endfor %}
    select
        season,
        player_id,
        skill.position,
        'skill' as family,
        skill.component as metric,
        100 * (exp(skill.rating) - 1) as value,
        100 * (exp(skill.rating - 1.96 * skill.se) - 1) as low,
        100 * (exp(skill.rating + 1.96 * skill.se) - 1) as high,
        skill.evidence
    from {{ ref('mart_player_skill') }} as skill
    semi join {{ ref('mart_player_value') }} using (season, player_id)
),

with_eligibility as (
    select
        measures.* exclude (position, evidence),
        if(measures.position in ('D', 'G'), measures.position, 'F') as peer_group,
        measures.evidence = 'enough'
        and (
            metric not in ('power_play', 'penalty_kill') or special_teams_players.metric is not null
        ) as is_ranked
    from measures
    left join special_teams_players using (season, player_id, metric)
    where measures.value is not null
)

-- Mid-rank percentiles: ties count as half, so the only player in a group is at 50.
select
    * exclude (is_ranked),
    if(is_ranked, count(*) over peers, null)::integer as peers,
    if(is_ranked, 50 * (cume_dist() over ranked + (rank() over ranked - 1) / peers), null)
        as percentile
from with_eligibility
window
    peers as (partition by season, family, metric, peer_group, is_ranked),
    ranked as (peers order by value)
order by season, player_id, family, metric
