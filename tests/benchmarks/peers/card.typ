// Typst sets a photograph card like ours from the same deck file: nine fronts to a sheet, then their backs.
#let deck = json(sys.inputs.deck)
#let accent = rgb("#1f6f8b")
#let (across, down) = (3, 3)

#set page(width: 210mm, height: 297mm, margin: (left: 10.5mm, right: 10.5mm, top: 16.5mm, bottom: 16mm))
#set text(7pt, font: "Fira Sans")

// Everything has a fixed place, in millimetres, as on our cards.
#let at(left, top, body) = place(dx: left * 1mm, dy: top * 1mm, body)
#let bold = text.with(weight: "bold")

#let figures(card) = (
  ("First publication", card.first_publication.date),
  ("Genome size", str(calc.round(card.genome_size_bp / 1000000, digits: 1)) + " Mb"),
  ("Coding genes", str(card.coding_genes)),
  ("Unique chromosomes", str(card.chromosomes)),
)

#let chromosome-bars(lengths) = {
  let (longest, pitch) = (calc.max(..lengths), calc.min(2.4, 54 / lengths.len()))
  for (index, length) in lengths.enumerate() {
    let height = 6 * length / longest
    at(4.5 + index * pitch, 75 - height, rect(width: pitch * 0.6mm, height: height * 1mm, fill: accent))
  }
}

#let front(card) = {
  at(2.5, 2.5, rect(width: 58mm, height: 83mm, radius: 2.5mm, stroke: 0.6mm + accent))
  at(4.5, 5, bold(10.5pt, card.common_name))
  at(4.5, 9.5, text(style: "italic", card.scientific_name))
  at(51, 4.5, circle(width: 7.5mm, fill: accent))
  at(53.8, 7, bold(10.5pt, white, str(card.generation)))
  at(4.5, 13.5, image(card.picture.path, width: 54mm, height: 33mm))
  for (row, (name, figure)) in figures(card).enumerate() {
    at(4.5, 49.5 + 4.8 * row, name)
    place(right, dx: -4.5mm, dy: (49 + 4.8 * row) * 1mm, bold(9pt, figure))
  }
  chromosome-bars(card.chromosome_lengths_bp)
  at(4.5, 76.5, block(width: 54mm, card.fact))
}

#let back = {
  place(rect(width: 100%, height: 100%, fill: accent))
  place(center + horizon, bold(15pt, white, deck.title))
}

#let sheet(faces) = page(for (index, face) in faces.enumerate() {
  at(63 * calc.rem(index, across), 88 * calc.quo(index, across), block(width: 63mm, height: 88mm, face))
})

#for cards in deck.cards.chunks(across * down) {
  sheet(cards.map(front))
  sheet((back,) * cards.len())
}
