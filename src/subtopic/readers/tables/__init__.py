"""CSV files and spreadsheets, and what tables in other formats share with them."""
