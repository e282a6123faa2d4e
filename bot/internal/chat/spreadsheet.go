package chat

import (
	"bytes"
	"encoding/csv"
)

// Spreadsheet returns a CSV file, with the byte order mark that tells spreadsheets that it is UTF-8.
// Members' text has to go through charset.TextCell first.
func Spreadsheet(rows [][]string) ([]byte, error) {
	file := bytes.NewBufferString("\uFEFF")
	out := csv.NewWriter(file)
	out.UseCRLF = true
	err := out.WriteAll(rows)
	return file.Bytes(), err
}
