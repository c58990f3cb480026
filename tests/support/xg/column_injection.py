"""Adds columns to fct_shot in a copy of the dbt project."""

LAST_SELECT_ITEM = "    on_ice.* exclude (game_id, event_id)\n"


def inject_columns(project, columns, yaml_fields="config: *feature"):
    """Add `columns`, a map of name to (type, SQL, ...), declaring each with `yaml_fields`."""
    model, yaml = (project / "models/marts/core" / n for n in ("fct_shot.sql", "_fct_shot.yml"))
    assert LAST_SELECT_ITEM in model.read_text()
    selects = "".join(f"({sql})::{kind} as {name},\n" for name, (kind, sql, *_) in columns.items())
    model.write_text(model.read_text().replace(LAST_SELECT_ITEM, selects + LAST_SELECT_ITEM))
    with yaml.open("a") as file:
        for name, (kind, *_) in columns.items():
            file.write(f"      - {{name: {name}, data_type: {kind}, {yaml_fields}}}\n")
