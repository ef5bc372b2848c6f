"""A family's score book as a spreadsheet: file -> cells -> tables -> columns' roles -> games."""
