package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"github.com/bwmarrin/discordgo"
	peer "github.com/corentings/chess/v2"
	"github.com/fogleman/gg"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.etcd.io/bbolt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"pawnpost/storage/ids"
)

// The baseline is a chess bot written the plain way: discordgo, corentings/chess, one
// bbolt Update for each move, and the whole board drawn with gg and png.Encode. It has no
// clocks, receipts or outbox. It is this test binary, run with baselineSwitch set.
const (
	baselineSwitch = "BE_THE_BASELINE"
	baselineName   = "baseline"
	baselineFile   = "baseline.db"
	baselineBucket = "games"
)

// baselineGame is stored as JSON under its thread's ID.
type baselineGame struct {
	Players map[peer.Color]string
	Moves   []string
}

func seedBaseline(dir string, seats []*seat) error {
	db, err := bbolt.Open(filepath.Join(dir, baselineFile), 0o600, nil)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Update(func(tx *bbolt.Tx) error {
		games, err := tx.CreateBucket([]byte(baselineBucket))
		for i := 0; i < len(seats) && err == nil; i++ {
			s := seats[i]
			g := baselineGame{Players: map[peer.Color]string{peer.White: ids.Format(s.players[0].ID), peer.Black: ids.Format(s.players[1].ID)}}
			for position, m := range s.script[s.plies].Line.Steps() {
				g.Moves = append(g.Moves, position.UCI(m))
			}
			err = g.put(games, ids.Format(s.thread))
		}
		return err
	})
}

func (g baselineGame) put(games *bbolt.Bucket, thread string) error {
	data, err := json.Marshal(g)
	if err != nil {
		return err
	}
	return games.Put([]byte(thread), data)
}

type baseline struct {
	db *bbolt.DB
	// pens lends out fonts, which are parsed once and serve one goroutine at a time.
	pens chan pen
}

type pen struct{ pieces, labels font.Face }

// runBaseline returns only an error.
func runBaseline() error {
	db, err := bbolt.Open(baselineFile, 0o600, nil)
	if err != nil {
		return err
	}
	typeface, err := opentype.Parse(dejavusans.TTF)
	if err != nil {
		return err
	}
	b := baseline{db, make(chan pen, runtime.GOMAXPROCS(0))}
	for range cap(b.pens) {
		pieces, err1 := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 90, DPI: 72})
		labels, err2 := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 20, DPI: 72})
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		b.pens <- pen{pieces, labels}
	}
	listener, err := net.Listen("tcp", os.Getenv("PAWNPOST_OPS_LISTEN"))
	if err != nil {
		return err
	}
	log.Print("/metrics address=", listener.Addr())

	session, err := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN"))
	if err != nil {
		return err
	}
	api, err := url.Parse(os.Getenv("PAWNPOST_DISCORD_API_URL"))
	if err != nil {
		return err
	}
	session.Client.Transport = toStandIn{api, &http.Transport{MaxIdleConnsPerHost: 64}}
	session.Identify.Intents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentMessageContent
	session.AddHandler(func(s *discordgo.Session, m *discordgo.MessageCreate) {
		if m.Author.Bot {
			return
		}
		if err := b.answer(s, m.Message); err != nil {
			log.Fatal(err)
		}
	})
	if err := session.Open(); err != nil {
		return err
	}
	return http.Serve(listener, promhttp.Handler())
}

// toStandIn sends every request to the stand-in, whatever host it names.
type toStandIn struct {
	api  *url.URL
	next http.RoundTripper
}

func (t toStandIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host = t.api.Scheme, t.api.Host, t.api.Host
	return t.next.RoundTrip(r)
}

func (b baseline) answer(s *discordgo.Session, m *discordgo.Message) error {
	var stored baselineGame
	err := b.db.View(func(tx *bbolt.Tx) error {
		return json.Unmarshal(tx.Bucket([]byte(baselineBucket)).Get([]byte(m.ChannelID)), &stored)
	})
	g := peer.NewGame()
	for i := 0; i < len(stored.Moves) && err == nil; i++ {
		err = g.UnsafePushNotationMove(stored.Moves[i], peer.UCINotation{}, nil)
	}
	if err != nil || stored.Players[g.Position().Turn()] != m.Author.ID {
		return err
	}
	if err := g.PushMove(m.Content, nil); err != nil {
		return err
	}
	last := g.Moves()[len(stored.Moves)]
	stored.Moves = append(stored.Moves, last.String())
	if err := b.db.Update(func(tx *bbolt.Tx) error { return stored.put(tx.Bucket([]byte(baselineBucket)), m.ChannelID) }); err != nil {
		return err
	}
	picture, err := b.draw(g.Position().Board(), last)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("**%s**. <@%s>, your move.", m.Content, stored.Players[g.Position().Turn()])
	_, err = s.ChannelMessageSendComplex(m.ChannelID, &discordgo.MessageSend{
		Content: text, Files: []*discordgo.File{{Name: "board.png", ContentType: "image/png", Reader: picture}},
	})
	return err
}

// draw makes a picture of the size of Pawnpost's, with coordinates and the last move.
func (b baseline) draw(board *peer.Board, last *peer.Move) (*bytes.Buffer, error) {
	const size, square, left, top = 720, 84, 36, 12
	p := <-b.pens
	defer func() { b.pens <- p }()
	dc := gg.NewContext(size, size)
	dc.SetHexColor("302e2b")
	dc.Clear()
	dc.SetFontFace(p.labels)
	dc.SetHexColor("ffffff")
	for i := range 8 {
		middle := (float64(i) + 0.5) * square
		dc.DrawStringAnchored(peer.File(i).String(), left+middle, size-left/2, 0.5, 0.3)
		dc.DrawStringAnchored(peer.Rank(7-i).String(), left/2, top+middle, 0.5, 0.3)
	}
	dc.SetFontFace(p.pieces)
	for s := peer.A1; s <= peer.H8; s++ {
		x, y := left+float64(s.File())*square, top+float64(7-s.Rank())*square
		dc.SetHexColor([...]string{"b58863", "f0d9b5"}[(int(s.File())+int(s.Rank()))%2])
		if s == last.S1() || s == last.S2() {
			dc.SetHexColor("cdd26a")
		}
		dc.DrawRectangle(x, y, square, square)
		dc.Fill()
		if piece := board.Piece(s); piece != peer.NoPiece {
			dc.SetHexColor(map[peer.Color]string{peer.White: "ffffff", peer.Black: "000000"}[piece.Color()])
			dc.DrawStringAnchored(peer.NewPiece(piece.Type(), peer.Black).String(), x+square/2, y+square/2, 0.5, 0.3)
		}
	}
	var file bytes.Buffer
	return &file, png.Encode(&file, dc.Image())
}
