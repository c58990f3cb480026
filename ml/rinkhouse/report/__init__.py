"""The static site: Jinja renders one HTML file per page type, and JavaScript draws the data."""
