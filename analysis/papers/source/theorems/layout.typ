// The look of a paper. It uses only Typst's own fonts, and no package.

#let paper(title: "", subtitle: "", byline: "", abstract: [], body) = {
  set document(title: title, author: byline)
  set page(paper: "a4", margin: (x: 2.3cm, y: 2.3cm), numbering: "1")
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "GB")
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set heading(numbering: "1.1")
  set list(indent: 0.6em, spacing: 0.75em)
  show heading: set text(hyphenate: false)
  show heading.where(level: 1): set text(size: 12.5pt)
  show heading.where(level: 2): set text(size: 11pt)
  show heading: set block(above: 1.4em, below: 0.8em)
  show raw: set text(size: 8.5pt)
  show figure: set block(above: 1.2em, below: 1.4em)
  show raw.where(block: true): it => pad(left: 1em, { set par(justify: false); it })
  set place(clearance: 1.6em)
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.where(kind: "theorem"): it => block(width: 100%, above: 1.1em, below: 0.9em, align(left)[
    *Theorem #context it.counter.display(it.numbering)* (#it.caption.body). #it.body
  ])
  // A caption of one line is centred, and a longer one is set from the left.
  show figure.caption: it => block(sticky: it.kind == table, inset: (x: 3%), align(left, text(size: 9.5pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ]))

  align(center, {
    set par(justify: false)
    block(text(size: 18pt, weight: "bold", hyphenate: false, title))
    block(text(size: 12pt, subtitle))
    block(text(style: "italic", byline))
  })
  pad(x: 1cm, y: 0.6em, text(size: 10pt)[*Abstract.* #abstract])
  body
}

// A table with a rule above, below and under its headings. The first `words` columns are text.
#let ruled(words: 1, widths: auto, headings, ..cells) = {
  set text(size: 9.5pt, hyphenate: false)
  set par(justify: false, leading: 0.5em)
  set table.cell(breakable: false)
  table(
    columns: if widths == auto { headings.len() } else { widths },
    stroke: none,
    inset: (x: 5.5pt, y: 3.2pt),
    align: (x, y) => (if x < words { left } else { right }) + (if y == 0 { bottom } else { top }),
    table.hline(stroke: 0.8pt),
    table.header(..headings.map(strong)),
    table.hline(stroke: 0.4pt),
    ..cells,
    table.hline(stroke: 0.8pt),
  )
}

// A long table floats in one piece to the edge of a page. One that would nearly fill a page runs on to the next.
#let flowing(body) = context if measure(body, width: 16cm).height < 19cm {
  set figure(placement: auto)
  body
} else {
  show figure: set block(breakable: true)
  body
}

#let theorem(title, statement) = figure(kind: "theorem", supplement: [Theorem], caption: title, statement)

#let proof(body) = [_Proof._ #body #h(1fr) $square$]

// Shrinks what is wider than the page.
#let fit(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { block(width: 100%, body) } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})

#let references(..entries) = {
  heading(numbering: none)[References]
  set text(size: 9.5pt)
  set par(justify: false)
  enum(numbering: "[1]", tight: false, spacing: 0.7em, ..entries)
}
