// Each expectation was confirmed with test/normalize.py of commonmark/commonmark-spec, on Python 3.11.
import { expect, test } from "vitest";
import { normalizeAsUpstream } from "../../../../src/presets/commonmark/html.ts";

const ALIKE = [
  ["<ul>\n<li>one\n  two</li>\n</ul>\n", "<ul><li>one two</li></ul>"],
  ["x<br />\ny<HR/>", "x<br>y<hr>"],
  ["<img SRC=u alt='\"' hidden>", '<img alt="&quot;" hidden src="u">'],
  ["it&#39;s &copy; &#x3c; &#38;", "it's © &lt; &amp;"],
  ['<a title="&Dcaron;&amp">', '<a title="Ď&amp;">'],
  ['<a title="x&#8;y">', '<a title="xy">'],
  ["<p>\u00a0x\u0085y\u001c</p>", "<p>x y</p>"],
  ["</p>x &amp;", "</p>x&amp;"],
  ["<!-- x -- >", "<!-- x -->"],
  ["<!x></ em ></>", "<!--x--></em>"],
  ['<a b=">" a>', '<a a b="&gt;">'],
  ["<script>x  <b/></SCRIPT >", "<script>x <b/></script>"],
  ["<b>x < y", "<b>x << y"],
  ["<style>x", "<style>y"],
];

const DIFFERENT = [
  ["<pre>x  y\n</pre>", "<pre>x y\n</pre>"],
  ["<pre><code>x\n</code></pre>", "<pre><code>x</code></pre>"],
  ["<em>x</em> y", "<em>x</em>y"],
  ["<p>x</p>", "<p>X</p>"],
  ["<p>x</p>", "<p>x"],
  ["&lt;b&gt;", "<b>"],
  ["&quot;", '"'],
  ["&amp;x;", "&x;"],
  ["&Dcaron;", "Ď"],
  ["&constructor;", "&toString;"],
  ["&#X41;", "A"],
  ["&#xD83D;&#xDE00;", "😀"],
  ["<p>&nbsp;x</p>", "<p>\u00a0x</p>"],
  ["<p>\ufeff</p>", "<p></p>"],
  ['<a href="%C3%A4">', '<a href="ä">'],
  ['<a b="">', "<a b>"],
  ['<a b="x  y">', '<a b="x y">'],
  ["<!-- x  y -->", "<!-- x y -->"],
  ["<![CDATA[x  >  y]]>", "<![CDATA[x  > y]]>"],
  ["<script><b/></script>", "<script><b></script>"],
  ['<div id="x>\n*y*', '<div id="x>\n*z*'],
  ["<!-- <br/>", "<!-- <br>"],
  ["&# <br/>", "&# <br>"],
  ["</p>x> y", "</p>x>y"],
];

test.each(ALIKE)("%j is the same HTML as %j", (a, b) => {
  expect(normalizeAsUpstream(a)).toBe(normalizeAsUpstream(b));
});

test.each(DIFFERENT)("%j is other HTML than %j", (a, b) => {
  expect(normalizeAsUpstream(a)).not.toBe(normalizeAsUpstream(b));
});
