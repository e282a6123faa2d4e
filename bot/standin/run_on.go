package standin

import "pawnpost/storage/ids"

// RunOn uses a message command on a message that the member can see. The bot gets
// all of the message, even without the Message Content intent.
func (s *Server) RunOn(member ids.Member, message ids.Message, name string) (*Interaction, error) {
	defer s.lock()()
	m, c, err := s.seenBy(member, message)
	if err == nil {
		c, err = s.takingCommands(member, c.ID)
	}
	if err != nil {
		return nil, err
	}
	command, err := s.usableCommand(member, c, messageCommand, name)
	if err != nil {
		return nil, err
	}
	data := wireData{ID: command.ID, Name: name, Type: messageCommand, Target: m.ID}
	resolve(&data.Resolved.Messages, m.ID, s.wireMessageAlone(m, true))
	return s.interact(&Interaction{kind: commandInteraction, member: member, channel: c, target: m}, data)
}
