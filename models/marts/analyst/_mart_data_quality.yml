models:
  - name: mart_data_quality
    description: >
      One row for each game and type of fault in the NHL's data. A game without faults has no row.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, fault]}}
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - name: fault
        data_type: varchar
        description: "The type of fault. docs/warehouse.md lists them."
        data_tests:
          - relationships:
              arguments: {to: "ref('data_quality_issue_type')", field: fault}
      - {name: severity, data_type: varchar, description: "`mended` if the fault was repaired, `incomplete` if some values are missing, `doubtful` if values may be wrong."}
      - {name: occurrences, data_type: integer, description: "The number of affected events, shifts or players."}
      - {name: detail, data_type: varchar, description: "A description of the fault and of how it was handled."}
