"""Files of leave values: players' tables as KLV2 and CSV, and a model's terms as TOML."""
