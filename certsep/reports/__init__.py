"""Written proofs, tables and plots of accepted certificates (docs/reports.md)."""
