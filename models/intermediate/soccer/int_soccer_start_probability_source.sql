-- Resolves the source of each player's start probability per match and requested source.
-- `given_start_prob` is null where the sidecar fits the probability. The stage `all_knockouts` is
-- one extra row per player, with no opponent, for the whole knockout stage.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

optional_inputs as (
    select * from {{ ref('int_soccer_player_optional_input') }}
),

fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

name_matches as (
    select * from {{ ref('int_soccer_name_match') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
),

team_matches as (
    select
        edition,
        team_key,
        date,
        opponent_key,
        if(is_group_match, 'group', 'knockout') as stage
    from fixtures
    where group_number is not null
    union all
    select
        edition,
        team_key,
        max(date) + 7 as date,
        '' as opponent_key,
        'all_knockouts' as stage
    from fixtures
    where is_group_match
    group by edition, team_key
),

-- Two files may spell one player differently, so the latest revision is chosen after matching.
confirmed_rows as (
    select
        name_matches.edition,
        name_matches.team_key,
        name_matches.date,
        name_matches.player_key,
        records.starter
    from name_matches
    inner join records on name_matches.record_id = records.record_id
    where name_matches.kind = 'confirmed_lineup'
    qualify records.revision = max(records.revision) over (
        partition by
            name_matches.edition, name_matches.team_key, name_matches.date,
            coalesce(name_matches.player_key, name_matches.spelling)
    )
),

confirmed_lineups as (
    select
        edition,
        team_key,
        date,
        count(*) filter (where starter) >= 11 as is_complete_lineup,
        list(player_key) filter (where starter) as starters,
        list(player_key) as listed_players
    from confirmed_rows
    group by all
),

-- The purpose `backtest` ignores confirmed line-ups, and uses recent starts as a proxy for a
-- missing predicted line-up.
resolved_sources as (
    select
        purposes.purpose,
        sources.source,
        squads.player_key,
        team_matches.*,
        optional_inputs.* exclude (player_key),  -- noqa: RF02
        coalesce(list_contains(confirmed_lineups.listed_players, squads.player_key), false) as is_in_confirmed_lineup,
        coalesce(list_contains(confirmed_lineups.starters, squads.player_key), false) as is_confirmed_starter,
        coalesce(
            optional_inputs.is_predicted_starter,
            if(purposes.purpose = 'backtest', optional_inputs.was_recent_starter, null)
        ) as is_expected_starter,
        case
            when is_confirmed_starter then 'confirmed_xi_start'
            when is_in_confirmed_lineup or confirmed_lineups.is_complete_lineup then 'confirmed_xi_bench'
            when sources.source = 'predicted_xi' and is_expected_starter then 'predicted_xi_start'
            when sources.source = 'predicted_xi' and not is_expected_starter then 'predicted_xi_bench'
            when sources.source != 'caps' and optional_inputs.timeline_share is not null then 'timeline'
            else 'caps'
        end as start_prob_source
    from squads
    inner join optional_inputs on squads.player_key = optional_inputs.player_key
    inner join team_matches on squads.edition = team_matches.edition and squads.team_key = team_matches.team_key
    cross join (values ('forecast'), ('backtest')) as purposes (purpose)
    cross join (values ('timeline'), ('predicted_xi'), ('caps')) as sources (source)
    left join confirmed_lineups
        on
            team_matches.edition = confirmed_lineups.edition
            and team_matches.team_key = confirmed_lineups.team_key
            and if(purposes.purpose = 'forecast' and team_matches.stage != 'all_knockouts', team_matches.date, null)
            = confirmed_lineups.date
)

select
    purpose,
    source,
    edition,
    team_key,
    player_key,
    date,
    opponent_key,
    stage,
    start_prob_source,
    case start_prob_source
        when 'confirmed_xi_start' then 1.0
        when 'confirmed_xi_bench' then 0.05
        when 'predicted_xi_start' then coalesce(predicted_start_prob, 0.85)
        when 'predicted_xi_bench' then coalesce(predicted_start_prob, 0.10)
    end as given_start_prob,
    case
        when start_prob_source = 'timeline' then is_timeline_stand_in
        else start_prob_source like 'predicted%' and predicted_start_prob is null
    end as is_stand_in,
    if(date < injured_until and not is_in_confirmed_lineup, injured_availability, 1) as availability
from resolved_sources
