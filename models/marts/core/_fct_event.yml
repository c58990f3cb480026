models:
  - name: fct_event
    description: >
      One row for each event, shootouts included, in chronological order. Score, strength and
      players are those before the event.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_game')", field: game_id}
      - {name: event_id, data_type: integer, description: "{{ doc('event_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: event_order, data_type: integer, description: "The event's index in the game, from 1, by clock time. An attempt precedes a stoppage in the same second."}
      - {name: period, data_type: integer, description: "{{ doc('period') }}"}
      - {name: period_type, data_type: varchar, description: "`REG`, `OT` or `SO`."}
      - {name: period_seconds, data_type: integer, description: "{{ doc('period_seconds') }}"}
      - {name: game_seconds, data_type: integer, description: "Seconds since the game began. A shootout is at 3900."}
      - {name: event_type, data_type: varchar, description: "The feed's event type, such as `goal`, `shot-on-goal`, `missed-shot`, `blocked-shot` or `faceoff`."}
      - {name: team, data_type: varchar, description: "The team that shot, won the faceoff, hit, gave or took the puck, or was penalized."}
      - {name: is_home, data_type: boolean, description: "Whether that team is at home. Null for an event of neither team."}
      - {name: is_attempt, data_type: boolean, description: "Whether the event is a goal, a saved shot, a miss or a blocked shot, in a shootout too."}
      - {name: is_goal, data_type: boolean, description: "Whether the event is a goal, in a shootout too."}
      - {name: is_on_goal, data_type: boolean, description: "Whether the event is a shot on goal as the box score counts them: a goal with no shot type is not, unless it beat a goalie before 2022-23."}
      - {name: is_penalty_shot, data_type: boolean, description: "Whether the event is a penalty shot awarded in play."}
      - {name: is_shootout, data_type: boolean, description: "Whether the event is part of the shootout, which no other table counts."}
      - {name: is_carried_over, data_type: boolean, description: "Whether the event is a goal of a suspended game, listed at 0:00 of the resumed one. It has no goalie or line-up, and is not in fct_shot."}
      - {name: x, data_type: integer, description: "Feet from centre ice toward the net that `team` attacks, which is at 89. A blocked shot is where it was blocked."}
      - {name: "y", data_type: integer, description: "{{ doc('hockey_y') }}"}
      - {name: recorded_x, data_type: integer, description: "x as the feed gives it."}
      - {name: recorded_y, data_type: integer, description: "y as the feed gives it."}
      - {name: zone, data_type: varchar, description: "`O`, `N` or `D`, from the perspective of `team`."}
      - {name: shot_type, data_type: varchar, description: "Such as `wrist` or `tip-in`. Blocked shots and a few goals have none."}
      - {name: reason, data_type: varchar, description: "Why play stopped, how a shot missed, or `teammate-blocked`."}
      - {name: secondary_reason, data_type: varchar, description: "A second reason for a stoppage, such as `tv-timeout`."}
      - {name: shooter_id, data_type: integer, description: "The id of the player who took the attempt, whatever its outcome."}
      - {name: goalie_in_net_id, data_type: integer, description: "The goalie that the feed names on an unblocked attempt."}
      - {name: assist1_id, data_type: integer, description: "The id of the player who had the primary assist."}
      - {name: assist2_id, data_type: integer, description: "The id of the player who had the secondary assist."}
      - {name: blocker_id, data_type: integer, description: "The id of the player who blocked the shot. He may be the shooter's teammate."}
      - {name: faceoff_winner_id, data_type: integer, description: "The id of the player who won the faceoff."}
      - {name: faceoff_loser_id, data_type: integer, description: "The id of the player who lost the faceoff."}
      - {name: hitter_id, data_type: integer, description: "The id of the player who made the hit."}
      - {name: hittee_id, data_type: integer, description: "The id of the player who was hit."}
      - {name: player_id, data_type: integer, description: "The id of the player who made the giveaway or takeaway."}
      - {name: penalized_id, data_type: integer, description: "The id of the player who took the penalty. Null for the bench or a coach."}
      - {name: drawn_by_id, data_type: integer, description: "The id of the player who drew the penalty."}
      - {name: served_by_id, data_type: integer, description: "The id of the player who served the penalty for another player or the bench."}
      - {name: penalty_type, data_type: varchar, description: "`MIN` minor, `BEN` bench minor, `MAJ` major, `MAT` match, `MIS` misconduct, `GAM` game misconduct or `PS` penalty shot."}
      - {name: penalty_name, data_type: varchar, description: "The offence, such as `hooking`."}
      - {name: penalty_minutes, data_type: integer, description: "The minutes that the box score charges. A match penalty is 15, or 10 before 2022-23."}
      - {name: home_goals_before, data_type: integer, description: "The home team's goals before the event. A goal's own row excludes that goal."}
      - {name: away_goals_before, data_type: integer, description: "The away team's goals before the event."}
      - {name: home_skaters, data_type: integer, description: "Home skaters on the ice, an extra attacker included. A penalty shot is 1 against 0."}
      - {name: away_skaters, data_type: integer, description: "Away skaters on the ice, an extra attacker included."}
      - {name: home_net_empty, data_type: boolean, description: "{{ doc('hockey_home_net_empty') }}"}
      - {name: away_net_empty, data_type: boolean, description: "{{ doc('hockey_away_net_empty') }}"}
      - {name: situation_code, data_type: varchar, description: "As the feed gives it: away goalie, away skaters, home skaters, home goalie. It can be wrong."}
      - {name: strength_source, data_type: varchar, description: "The source of the skater counts: `code`, or `shifts` or `penalties` when the code was missing or wrong."}
      - {name: home_goalie_id, data_type: integer, description: "{{ doc('hockey_home_goalie_id') }}"}
      - {name: away_goalie_id, data_type: integer, description: "{{ doc('hockey_away_goalie_id') }}"}
      - {name: stint_number, data_type: integer, description: "The event's stint in fct_stint. Null without shifts, on a penalty shot and in a shootout."}
      - {name: home_skater_ids, data_type: "integer[]", description: "The home skaters on the ice. Null without shifts. A penalty shot has the shooter alone."}
      - {name: away_skater_ids, data_type: "integer[]", description: "The away skaters on the ice. Null without shifts."}
