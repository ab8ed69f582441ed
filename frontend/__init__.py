"""The pages, styles and scripts that people see."""
