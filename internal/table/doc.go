// Package table prints and reads the tables of the commands.
//
// Going out, a [Row] is a board and [Values] by column name. A [Writer] streams
// rows in one of five [Format]s, and a [Sheet] holds them with a caption, for a
// report. A [Value] knows its spelling in each format, so that a user's text stays text.
//
// Coming in, a [Reader] streams the [Record]s of a file with a header, as people
// save it or as a Writer wrote it. A line that may be a row becomes a record, with an
// error if need be, or a note: see [Noting]. [ReadEach] stops at the first bad row.
package table
