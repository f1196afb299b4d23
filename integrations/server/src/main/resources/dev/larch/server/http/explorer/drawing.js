// Lays out an outline from left to right and draws it with D3. Every tip has a row of its own, so no labels overlap.
import { clip, count, number } from './dom.js';
import { fitted, FONTS, nameOf, twoLines, widthOf } from './labels.js';

const ROW = 27;
const FOLDED_ROW = 19;
const TIP_LABEL = 300;
const MARGIN = 28;
const DOT = 5;
const MOST_DOTS = 32;
const BEND = 0.36;

const motion = () => (matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250);
const radius = node => (node.memory ? 3.5 : 4 + Math.log10(node.size + 1) * 1.6);

/** A branch bends early and then runs level, which leaves room for its node's label on both sides of it. */
function curve({ source, target }) {
  const bend = source.x + (source.children.some(child => child.children) ? BEND : 0.9) * (target.x - source.x);
  const middle = (source.x + bend) / 2;
  return `M${source.x},${source.y}C${middle},${source.y} ${middle},${target.y} ${bend},${target.y}H${target.x}`;
}

function bounds(items) {
  const [top, bottom] = d3.extent(items, item => item.y);
  return { top, bottom, left: d3.min(items, item => item.x), right: d3.max(items, item => item.x + item.width) };
}

export class Drawing {
  #svg;
  #scene;
  #zoom = d3.zoom().scaleExtent([0.02, 3]);
  #column = 160;
  #spread = 1;
  #width = 0;
  #serial = 0;
  /** The drawn items, each parent before its children. */
  items = [];

  constructor(svg, onClick) {
    this.onClick = onClick;
    this.#svg = d3.select(svg);
    this.#scene = this.#svg.append('g');
    this.#scene.append('g').attr('class', 'branches').attr('aria-hidden', true);
    this.#scene.append('g').attr('class', 'nodes');
    this.#zoom.on('zoom', ({ transform }) => this.#scene.attr('transform', transform));
    this.#svg.call(this.#zoom).on('dblclick.zoom', null);
  }

  get #size() {
    return this.#svg.node().getBoundingClientRect();
  }

  /** Marks are sets of ids: visited, hit and chosen; ranks maps a hit's node to its rank. */
  draw(outline, marks, fresh) {
    const root = d3.hierarchy(outline);
    const rowOf = item => (item.data.folded ? FOLDED_ROW : ROW);
    if (fresh) {
      const { width, height } = this.#size;
      this.#column = Math.max(128, Math.min(180, (width - TIP_LABEL - 3 * MARGIN) / root.height));
      this.#spread = Math.max(1, Math.min(1.4, (height - 2 * MARGIN) / d3.sum(root.leaves(), rowOf)));
      this.#scene.selectAll('.branch, .node').remove();
    }
    d3.cluster().nodeSize([this.#spread, 1]).separation((a, b) => (rowOf(a) + rowOf(b)) / 2)(root);
    this.items = [];
    root.eachBefore(item => {
      [item.x, item.y] = [item.depth * this.#column, item.x];
      this.items.push(item);
    });
    this.#width = this.#size.width - 3 * MARGIN;
    this.#drawBranches(root, marks, fresh);
    this.#drawNodes(marks, fresh);
  }

  #drawBranches(root, marks, fresh) {
    const on = ids => link => ids.has(link.target.data.id);
    this.#scene.select('.branches').selectAll('path').data(root.links(), link => link.target.data.id)
      .join(enter => enter.append('path').attr('class', 'branch').attr('d', curve))
      .classed('more', link => link.target.data.folded)
      .classed('visited', link => (link.target.data.folded ?? [link.target.data]).some(node => marks.visited.has(node.id)))
      .classed('hit', on(marks.hit))
      .classed('chosen', on(marks.chosen))
      .style('--depth', link => link.target.depth)
      .transition().duration(fresh ? 0 : motion()).attr('d', curve);
  }

  #drawNodes(marks, fresh) {
    const place = item => `translate(${item.x},${item.y})`;
    this.#scene.select('.nodes').selectAll('.node').data(this.items, item => item.data.id)
      .join(enter => enter.append('g').attr('id', () => `node-${this.#serial++}`).attr('transform', place))
      .attr('role', 'treeitem')
      .attr('aria-level', item => item.depth + 1)
      .attr('aria-expanded', item => (item.data.node?.childCount ? Boolean(item.children) : null))
      .on('click', (event, item) => this.onClick(item))
      .each((item, i, groups) => {
        const group = d3.select(groups[i]).attr('class', 'node');
        item.element = groups[i];
        item.element.replaceChildren();
        const halo = group.append('rect').attr('class', 'halo').attr('y', -12).attr('height', 24).attr('rx', 12);
        item.width = item.data.folded ? this.#drawFolded(group, item, marks) : this.#drawNode(group, item, marks);
        halo.attr('x', -12).attr('width', item.width + 12);
      })
      .transition().duration(fresh ? 0 : motion()).attr('transform', place);
  }

  /** One dot for each folded sibling, so that what the search opened in vain still shows. Returns the width. */
  #drawFolded(group, { data: { folded } }, marks) {
    const text = `${number(folded.length)} more`;
    const dots = folded.slice(0, MOST_DOTS);
    group.classed('more', true).attr('aria-label', text);
    group.selectAll('circle').data(dots).join('circle').attr('cx', (node, i) => i * DOT).attr('r', 1.9)
      .classed('visited', node => marks.visited.has(node.id));
    group.append('text').attr('class', 'label').attr('x', dots.length * DOT + 3).attr('dy', '.35em').text(text);
    return dots.length * DOT + widthOf(text, FONTS.small) + 12;
  }

  #drawNode(group, item, marks) {
    const { node } = item.data;
    const rank = marks.ranks.get(node.id);
    const r = rank ? 9 : radius(node);
    const name = nameOf(node);
    const title = clip(name, 300) + (node.memory ? '' : ` (${count(node.memoryCount, 'memory', 'memories')})`);
    group.classed('leaf', node.memory).classed('closed', !node.memory && !item.children).classed('ranked', rank);
    for (const mark of ['visited', 'hit', 'chosen']) group.classed(mark, marks[mark].has(node.id));
    group.attr('aria-label', rank ? `Hit ${rank}: ${title}` : title).append('title').text(title);
    group.append('circle').attr('r', r);
    if (rank) group.append('text').attr('class', 'rank').attr('dy', '.35em').text(rank);
    if (!item.children) return this.#drawTipLabel(group, item, r + 7);
    if (item.parent) {
      group.append('text').attr('class', 'label along').selectAll('tspan')
        .data(twoLines(node, item.parent.data.node, (1 - BEND) * this.#column - r + 6)).join('tspan')
        .attr('x', -r - 3).attr('y', (line, i) => (i ? 14 : -6)).text(line => line);
    }
    return 12;
  }

  /** A closed node also has its size and, if there is room, the start of its summary. Returns the width. */
  #drawTipLabel(group, { x, data: { node } }, indent) {
    const label = group.append('text').attr('class', 'label').attr('x', indent).attr('dy', '.35em');
    const room = Math.max(TIP_LABEL, Math.min(2.2 * TIP_LABEL, this.#width - x));
    const font = node.memory ? FONTS.text : FONTS.name;
    const name = fitted(nameOf(node), font, node.memory ? room : room - 50);
    const left = room - widthOf(name, font);
    const gist = left > 160 && node.summary ? ` · ${node.summary.split('\n')[0]}` : '';
    const rest = node.memory ? '' : fitted(number(node.memoryCount) + gist, FONTS.text, left);
    label.text(name).append('tspan').attr('class', 'rest').attr('dx', 7).text(rest);
    return indent + room - left + widthOf(rest, FONTS.text) + 14;
  }

  select(id) {
    for (const item of this.items) item.element.setAttribute('aria-selected', item.data.id === id);
    this.#svg.attr('aria-activedescendant', this.items.find(item => item.data.id === id)?.element.id ?? null);
  }

  zoomBy(factor) {
    this.#svg.transition().duration(motion()).call(this.#zoom.scaleBy, factor);
  }

  /** Shows the whole drawing, or its middle if the whole would take a scale below the least. */
  fit(least = 0, duration = motion()) {
    const { top, bottom, right } = bounds(this.items);
    const { width, height } = this.#size;
    const k = Math.max(least, Math.min(1.05, (width - 2 * MARGIN) / right, (height - 2 * MARGIN) / (bottom - top)));
    const x = Math.min(MARGIN + 8, width - MARGIN - right * k);
    const view = d3.zoomIdentity.translate(x, (height - (top + bottom) * k) / 2).scale(k);
    this.#svg.transition().duration(duration).call(this.#zoom.transform, view);
  }

  /** Pans no further than it takes to see some items, and zooms out if they do not fit. */
  scrollTo(items) {
    const view = d3.zoomTransform(this.#svg.node());
    const { width, height } = this.#size;
    const { top, bottom, left, right } = bounds(items);
    const k = Math.min(view.k, Math.max(0.6, (height - 2 * MARGIN) / (bottom - top)));
    const within = (offset, from, to, size) => Math.max(MARGIN - from * k, Math.min(offset, size - MARGIN - to * k));
    const moved = d3.zoomIdentity.translate(within(view.x, left, right, width), within(view.y, top, bottom, height));
    this.#svg.transition().duration(motion()).call(this.#zoom.transform, moved.scale(k));
  }
}
