package view

import (
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
)

// LinkWithoutPosition answers a link to a game, a study or any other page.
func LinkWithoutPosition() discord.Message {
	return say("That link has no position in it, and I don't open links. Copy the FEN from the page, and paste that instead.")
}

// LinkWithBadMoves answers a link whose moves lead to no position.
func LinkWithBadMoves() discord.Message {
	return say("I can't play through the moves in that link. Copy the FEN from the page, and paste that instead.")
}

// LinkToOtherVariant answers a link whose position is played by other rules.
func LinkToOtherVariant() discord.Message {
	return say("That link is for a variant that I don't play. Paste a position of standard chess or Chess960.")
}

// UnknownEncoding answers an encoding option that names none.
func UnknownEncoding() discord.Message {
	return say("I don't know that encoding. Pick one from the list, such as `windows-1251`, or leave it out.")
}

// WithAssumedEncoding adds to an answer that its file was taken for Windows-1252, if it was.
func WithAssumedEncoding(m discord.Message, assumed bool) discord.Message {
	if assumed {
		m.Text = lines(m.Text, small("The file is not UTF-8, so I assumed Windows-1252. If names look wrong, send it again with `encoding`, such as `windows-1251`."))
	}
	return m
}

// EncodingChoices suggests the usual encodings that fit what has been typed.
func EncodingChoices(typed string) []discord.Choice {
	var choices []discord.Choice
	for _, e := range [][2]string{
		{"windows-1251", "Cyrillic"}, {"windows-1250", "Central European"}, {"windows-1252", "Western European"},
		{"windows-1253", "Greek"}, {"windows-1254", "Turkish"}, {"windows-1255", "Hebrew"}, {"windows-1256", "Arabic"},
		{"windows-1257", "Baltic"}, {"koi8-r", "Russian"}, {"gbk", "Simplified Chinese"}, {"big5", "Traditional Chinese"},
		{"shift_jis", "Japanese"}, {"euc-kr", "Korean"}, {"utf-16le", "Unicode without a byte order mark"},
	} {
		choices = append(choices, discord.Choice{Label: e[0] + " (" + e[1] + ")", Value: e[0]})
	}
	return slices.DeleteFunc(choices, func(c discord.Choice) bool {
		return !strings.Contains(strings.ToLower(c.Label), strings.ToLower(typed))
	})
}
