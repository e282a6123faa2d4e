// Package view turns facts into the messages that people read. All of the bot's
// wording lives here, and nothing here has an effect.
//
// Text that came from a member goes through [Escape], and a message pings only the
// members that it lists.
package view
