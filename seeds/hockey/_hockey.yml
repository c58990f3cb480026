seeds:
  - name: event_correction
    description: Built-in corrections to the feed's events. A user's correction of the same field takes precedence.
    config:
      column_types: {game_id: bigint, event_id: integer, field: varchar, value: varchar, reason: varchar}

  - name: score_venue_weight
    description: >
      The weight of a 5v5 attempt in the adjusted metrics, by the shooting team's venue and lead.
      An average team's weighted share is 50% in every state. The weights are constants, so a new
      game does not change earlier games. docs/glossary.md has the query that estimates them.
    config:
      column_types: {is_home: boolean, score_diff: integer, attempt_weight: double, xg_weight: double}

  - name: data_quality_issue_type
    description: The severity and the published explanation of each `fault` value in mart_data_quality.
