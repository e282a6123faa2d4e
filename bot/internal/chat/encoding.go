package chat

import (
	"context"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/charset"
)

// EncodingOption stands beside each file option.
var EncodingOption = TextOption("encoding", 40).Suggesting(suggestEncodings)

func suggestEncodings(_ context.Context, c *Call) (choices []discord.Choice, _ error) {
	for name := range strings.FieldsSeq("windows-1251 windows-1250 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 " +
		"windows-1257 koi8-r gbk big5 shift_jis euc-kr utf-16le") {
		choices = append(choices, discord.Choice{Label: name + " (" + c.T("encoding."+i18n.ID(name)) + ")", Value: name})
	}
	return Matching(choices, c.Text("encoding")), nil
}

// Encoding reads the option encoding.
func (c *Call) Encoding() (charset.Encoding, error) {
	encoding, err := charset.Named(c.Text("encoding"))
	if err != nil {
		err = c.Refuse("chat.unknown-encoding")
	}
	return encoding, err
}

// WithAssumedEncoding adds to an answer that its file was taken for Windows-1252, if it was.
func (v Voice) WithAssumedEncoding(m discord.Message, assumed bool) discord.Message {
	if assumed {
		m.Text = Lines(m.Text, Small(v.T("chat.assumed-encoding")))
	}
	return m
}
