package bolt

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"os"

	"go.etcd.io/bbolt"
)

// The layout of a bbolt file, version 2.
const (
	headerPages      = 2
	pageHeaderSize   = 16 // ID, flags, count, overflow
	elementSize      = 16
	bucketHeaderSize = 16 // root page, sequence

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01
	longFreelist                       = 0xFFFF

	metaRoot, metaFreelist, metaPageCount, metaTransaction, metaChecksum = 32, 48, 56, 64, 72
	metaSize                                                             = 80
)

// bbolt falls back on the other header page in silence, and so may drop a move.
var errSpareLost = &damage{
	"one of its two header pages is lost, and perhaps the last change with it",
	"to keep the rest, run `pawnpost backup FILE` and then `pawnpost restore FILE --replace`",
}

// pageFile reads a file's pages with every offset checked. bbolt follows them on
// trust, also where no panic can be caught: in the goroutine of its own check, and
// in the size of an allocation.
type pageFile struct {
	file                  *os.File
	pageSize              uint64
	root, freelist, count uint64
	// spareLost says that only one of the header pages is valid.
	spareLost bool
}

func uint64At(data []byte, offset uint64) uint64 { return binary.NativeEndian.Uint64(data[offset:]) }

func uint32At(data []byte, offset uint64) uint64 {
	return uint64(binary.NativeEndian.Uint32(data[offset:]))
}

func flagsAndCount(page []byte) (flags uint16, count uint64) {
	return binary.NativeEndian.Uint16(page[8:]), uint64(binary.NativeEndian.Uint16(page[10:]))
}

// readHeader finds the pages of a transaction. No write may be under way.
func readHeader(file *os.File, tx *bbolt.Tx) (pageFile, error) {
	p := pageFile{file: file, pageSize: uint64(tx.DB().Info().PageSize)}
	info, err := file.Stat()
	if err != nil {
		return p, err
	}
	if info.Size() < tx.Size() {
		return p, damaged("it is cut short, to %d of %d bytes", info.Size(), tx.Size())
	}
	for id := range uint64(headerPages) {
		meta := make([]byte, metaSize)
		if _, err := file.ReadAt(meta, int64(id*p.pageSize)); err != nil {
			return p, err
		}
		sum := fnv.New64a()
		sum.Write(meta[pageHeaderSize:metaChecksum])
		if sum.Sum64() != uint64At(meta, metaChecksum) {
			p.spareLost = true
		} else if uint64At(meta, metaTransaction) == uint64(tx.ID()) {
			p.root, p.freelist, p.count = uint64At(meta, metaRoot), uint64At(meta, metaFreelist), uint64At(meta, metaPageCount)
		}
	}
	return p, nil
}

// read returns a page with its overflow.
func (p pageFile) read(id uint64) ([]byte, error) {
	if id < headerPages || id >= p.count {
		return nil, damaged("page %d is outside the file", id)
	}
	page := make([]byte, p.pageSize)
	if _, err := p.file.ReadAt(page, int64(id*p.pageSize)); err != nil {
		return nil, err
	}
	overflow := uint32At(page, 12)
	if uint64At(page, 0) != id || id+overflow >= p.count {
		return nil, damaged("page %d has a wrong header", id)
	}
	page = append(page, make([]byte, overflow*p.pageSize)...)
	_, err := p.file.ReadAt(page[p.pageSize:], int64((id+1)*p.pageSize))
	return page, err
}

func (p pageFile) checkFreelist() error {
	_, err := p.free()
	return err
}

// free lists the free pages, in order.
func (p pageFile) free() (free []uint64, err error) {
	page, err := p.read(p.freelist)
	if err != nil {
		return nil, err
	}
	flags, count := flagsAndCount(page)
	list := page[pageHeaderSize:]
	if count == longFreelist {
		count, list = uint64At(list, 0), list[numberSize:]
	}
	sound := flags == freelistPage && count <= uint64(len(list))/numberSize
	for i, previous := uint64(0), uint64(headerPages-1); sound && i < count; i++ {
		id := uint64At(list, i*numberSize)
		sound, previous = previous < id && id < p.count, id
		free = append(free, id)
	}
	if !sound {
		return nil, damaged("its list of free pages cannot be read")
	}
	return free, nil
}

// checkTree verifies that all under a page stays inside its bounds and has no loop.
func (p pageFile) checkTree(ctx context.Context, id uint64, seen map[uint64]bool) error {
	if seen[id] {
		return damaged("page %d is used twice", id)
	}
	seen[id] = true
	children, err := p.children(id)
	if err != nil {
		return err
	}
	for _, child := range children {
		if err := p.checkTree(ctx, child, seen); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p pageFile) children(id uint64) ([]uint64, error) {
	page, err := p.read(id)
	if err != nil {
		return nil, err
	}
	children, sound := childrenOf(page)
	if !sound {
		return nil, damaged("page %d cannot be read", id)
	}
	return children, nil
}

// childrenOf returns the pages that a page points to, if its elements lie within it.
func childrenOf(page []byte) (children []uint64, sound bool) {
	size := uint64(len(page))
	if size < pageHeaderSize {
		return nil, false
	}
	flags, count := flagsAndCount(page)
	end := pageHeaderSize + count*elementSize
	if end > size || flags != leafPage && (flags != branchPage || count == 0) {
		return nil, false
	}
	for at := uint64(pageHeaderSize); at < end; at += elementSize {
		if flags == branchPage { // position, key size, child
			if at+uint32At(page, at)+uint32At(page, at+4) > size {
				return nil, false
			}
			children = append(children, uint64At(page, at+8))
			continue
		}
		// flags, position, key size, value size
		start, length := at+uint32At(page, at+4)+uint32At(page, at+8), uint32At(page, at+12)
		if start+length > size {
			return nil, false
		}
		if uint32At(page, at)&bucketElement != 0 {
			roots, sound := rootsOf(page[start : start+length])
			if !sound {
				return nil, false
			}
			children = append(children, roots...)
		}
	}
	return children, true
}

// rootsOf returns a bucket's root page. A small bucket holds its one page inline.
func rootsOf(value []byte) (roots []uint64, sound bool) {
	if len(value) < bucketHeaderSize {
		return nil, false
	}
	if root := uint64At(value, 0); root != 0 {
		return []uint64{root}, true
	}
	children, sound := childrenOf(value[bucketHeaderSize:])
	return nil, sound && len(children) == 0
}
