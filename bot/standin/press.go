package standin

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"pawnpost/storage/ids"
)

// Press presses an enabled button on a message that the member can see.
func (s *Server) Press(member ids.Member, message ids.Message, customID string) (*Interaction, error) {
	defer s.lock()()
	in, control, err := s.reachControl(member, message, customID)
	if err != nil {
		return nil, err
	}
	if control.Type != Button {
		return nil, notAllowed("%q is a menu, not a button", customID)
	}
	return s.interact(in, wireData{CustomID: customID, ComponentType: Button})
}

// Pick chooses from a menu: options' values, or user IDs for a [UserMenu].
func (s *Server) Pick(member ids.Member, message ids.Message, customID string, values ...string) (*Interaction, error) {
	defer s.lock()()
	in, menu, err := s.reachControl(member, message, customID)
	if err != nil {
		return nil, err
	}
	if menu.Type == Button || len(values) < valueOr(menu.MinValues, 1) || len(values) > valueOr(menu.MaxValues, 1) {
		return nil, notAllowed("%q does not take %d values", customID, len(values))
	}
	data := wireData{CustomID: customID, ComponentType: menu.Type, Values: listOf(values)}
	for _, value := range values {
		if menu.Type == UserMenu {
			if _, err := s.resolveUser(&data.Resolved, in.channel, value); err != nil {
				return nil, err
			}
		} else if !slices.ContainsFunc(menu.Options, func(o MenuOption) bool { return o.Value == value }) {
			return nil, notAllowed("menu %q has no value %q", customID, value)
		}
	}
	return s.interact(in, data)
}

// Forge sends a custom ID that the message need not have, as a stale or
// altered client would: a press, or with values a pick.
func (s *Server) Forge(member ids.Member, message ids.Message, customID string, values ...string) (*Interaction, error) {
	defer s.lock()()
	m, c, err := s.seenBy(member, message)
	if err != nil {
		return nil, err
	}
	data := wireData{CustomID: customID, ComponentType: Button}
	if len(values) > 0 {
		data.ComponentType, data.Values = Menu, values
	}
	return s.interact(&Interaction{kind: componentInteraction, member: member, channel: c, source: m}, data)
}

func (s *Server) reachControl(member ids.Member, message ids.Message, customID string) (*Interaction, Component, error) {
	m, c, err := s.seenBy(member, message)
	if err != nil {
		return nil, Component{}, err
	}
	for _, control := range m.Controls() {
		if customID != "" && control.CustomID == customID && !control.Disabled {
			return &Interaction{kind: componentInteraction, member: member, channel: c, source: m}, control, nil
		}
	}
	return nil, Component{}, notAllowed("the message has no enabled control %q", customID)
}

type wireInput struct {
	Type       ComponentType `json:"type"`
	CustomID   string        `json:"custom_id,omitempty"`
	Value      *string       `json:"value,omitempty"`
	Components []wireInput   `json:"components,omitempty"`
	Component  *wireInput    `json:"component,omitempty"`
}

func wrapInput(in ComponentType, customID, value string) wireInput {
	input := wireInput{Type: TextInput, CustomID: customID, Value: &value}
	if in == Label {
		return wireInput{Type: Label, Component: &input}
	}
	return wireInput{Type: Row, Components: []wireInput{input}}
}

// Submit sends, once, the modal with the given [Modal.ID]. Values are keyed by
// the inputs' custom IDs; an input left out keeps what the bot filled in.
func (s *Server) Submit(member ids.Member, modal ids.Event, values map[string]string) (*Interaction, error) {
	defer s.lock()()
	opener := s.interactions[modal]
	if opener == nil || opener.member != member || opener.response.Kind != OpenedModal || opener.submitted {
		return nil, notAllowed("user %d has no modal %d open", member, modal)
	}
	c, err := s.openTo(member, opener.channel.ID)
	if err != nil {
		return nil, err
	}
	data, err := fillModal(opener.response.Modal, values)
	if err != nil {
		return nil, err
	}
	in, err := s.interact(&Interaction{kind: modalInteraction, member: member, channel: c, source: opener.source}, data)
	opener.submitted = err == nil
	return in, err
}

func fillModal(modal Modal, values map[string]string) (wireData, error) {
	data, unused := wireData{CustomID: modal.CustomID}, maps.Clone(values)
	for i, input := range modal.Inputs() {
		value, given := values[input.CustomID]
		if !given {
			value = input.Value
		}
		delete(unused, input.CustomID)
		n := utf8.RuneCountInString(value)
		if n == 0 && valueOr(input.Required, true) || n > 0 && n < input.MinLength || n > cmp.Or(input.MaxLength, 4000) {
			return data, notAllowed("input %q does not take %d characters", input.CustomID, n)
		}
		data.Components = append(data.Components, wrapInput(modal.Components[i].Type, input.CustomID, value))
	}
	if len(unused) > 0 {
		return data, notAllowed("the modal has no input %q", slices.Sorted(maps.Keys(unused))[0])
	}
	return data, nil
}

// ForgeSubmit submits a modal that the bot never showed.
func (s *Server) ForgeSubmit(member ids.Member, channel ids.Channel, customID string, values map[string]string) (*Interaction, error) {
	defer s.lock()()
	c, err := s.openTo(member, channel)
	if err != nil {
		return nil, err
	}
	data := wireData{CustomID: customID}
	for _, id := range slices.Sorted(maps.Keys(values)) {
		data.Components = append(data.Components, wrapInput(Row, id, values[id]))
	}
	return s.interact(&Interaction{kind: modalInteraction, member: member, channel: c}, data)
}
