"""Entry lists, results and standings as files: in from CSV or XLSX, and out again."""
