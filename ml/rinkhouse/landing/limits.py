"""Size limits on input files. Each is far above the size of any real file."""

MB = 1 << 20

MAX_FILE_BYTES = 64 * MB
FILE_TOO_LARGE_MESSAGE = f"is larger than {MAX_FILE_BYTES // MB} MB, the limit for one file"
MAX_TOKENS = 1_000_000
"""Maximum JSON values or HTML tags in a file, which bounds the parser's memory."""
MAX_SHEET_CELLS = 5_000_000
"""Maximum cells from A1 to a sheet's last used row and column, empty cells included."""

MAX_NESTING_DEPTH = 6
MAX_COMPRESSION_RATIO = 200
"""An archive's size budget is its size times this, clamped to the two bounds below."""
MIN_BUDGET_BYTES, MAX_BUDGET_BYTES = 256 * MB, 64 * 1024 * MB
MEMBER_OVERHEAD_BYTES = 16 * 1024
"""Charged to the size budget for each archive member, which bounds the member count."""
