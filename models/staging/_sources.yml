sources:
  - name: landing
    schema: raw
    config:
      # A revision is the import time, in microseconds since the Unix epoch.
      loaded_at_field: make_timestamp(revision)
      freshness: {warn_after: {count: 2, period: day}}
    description: The index of imported files, for every subject.
    tables:
      - name: file
        description: Each file that was imported.
        columns:
          - {name: revision, data_type: bigint}
          - {name: sha256, data_type: varchar}
          - {name: rows_sha256, data_type: varchar}
          - {name: kind, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: imported_at, data_type: timestamp}

  - name: gates
    schema: fits
    description: The results of every subject's gates.
    tables:
      - name: gate_result
        description: The latest result of each expectation, for each thing that was gated.
        columns:
          - {name: suite, data_type: varchar}
          - {name: subject, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: expectation, data_type: varchar}
          - {name: passed, data_type: boolean}
          - {name: evidence, data_type: varchar}
          - {name: row_count, data_type: bigint}
          - {name: checked_at, data_type: timestamp}
