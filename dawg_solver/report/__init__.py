"""A reviewed game as one HTML page that opens offline."""

from dawg_solver.report.page import html_report

__all__ = ["html_report"]
