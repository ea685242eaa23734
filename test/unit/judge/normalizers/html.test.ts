import fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeHtml } from "../../../../src/judge/normalizers/html.ts";

const ALIKE = [
  ["<ul>\n<li>one\n  two</li>\n</ul>\n", "<ul><li>one two</li></ul>"],
  ["x<br />\ny<HR/>", "x<br>y<hr>"],
  ["<img SRC=u alt='\"' hidden>", '<img alt="&quot;" hidden src="u">'],
  ["it&#39;s &copy; &#x3c; &#38;", "it's © &lt; &amp;"],
  ['<a href="?a=1&b=2" title="&Dcaron;">', '<a href="?a=1&amp;b=2" title="Ď">'],
  ["<p>&nbsp;x</p>", "<p>\u00a0x</p>"],
  ['<a b=">" a></A >', '<a a b="&gt;"></a>'],
  ["a <button>\n  Save\n</button> b", "a <button>Save</button> b"],
  ["<head>\n<style>a{}</style>\n</head>", "<head><style>a{}</style></head>"],
  ["<TITLE>a  &#38; b</TITLE>", "<title>a &amp; b</title>"],
  ["<p>\n1 < 2</p>", "<p>1 < 2</p>"],
];

const DIFFERENT = [
  ["a </div> b", "a</div>b"],
  ["<div></div>a</div> b", "<div></div>a</div>b"],
  ["<title><B>x</B></title>", "<title><b>x</b></title>"],
  ["<p>a</p><script>", "<p>a</p><script>alert(1)"],
  ["<style>x", "<style>y"],
  ["<p>a</p>img src=x", "<p>a</p><img src=x"],
  ["<b>x < y", "<b>x << y"],
  ["<p>a</p>", "<p>a</p lost words>"],
  ["<p>a</p>", "<p>a</p></>"],
  ["<p>a</p>", "<p>a</p><!-- note -->"],
  ["<!x>", "<!--x-->"],
  ["<!-- x -- >", "<!-- x -->"],
  ["<!-- x  y -->", "<!-- x y -->"],
  ['<a b="1" b="2">', '<a b="2" b="1">'],
  ['<a title="x&#8;y">', '<a title="xy">'],
  ['<a b="&amp">', '<a b="&amp;amp">'],
  ['<a b=="1">', '<a b="1">'],
  ['<a b="x  y">', '<a b="x y">'],
  ["<p>a\u00a0b</p>", "<p>a b</p>"],
  ["<p>\u00a0</p>", "<p></p>"],
  ["</p>x &amp;", "</p>x&amp;"],
  ["AT&T rocks", "AT&T; rocks"],
  ["x &a", "x a"],
  ["&#1114112;", "&#1114113;"],
  ["<script>//a\nb()</script>", "<script>//a b()</script>"],
  ["<textarea>a\n b</textarea>", "<textarea>a b</textarea>"],
  ["<pre>a<br>\nb</pre>", "<pre>a<br>b</pre>"],
  ["<pre>a <div>b</div></pre>", "<pre>a<div>b</div></pre>"],
  ["<pre><pre></pre>a  b</pre>", "<pre><pre></pre>a b</pre>"],
  ["a <button>b</button>", "a<button>b</button>"],
  ["<em>x</em> y", "<em>x</em>y"],
  ["<svg><g/><a></a></svg>", "<svg><g><a></a></svg>"],
  ["&lt;b&gt;", "<b>"],
  ["a &lt; b", "a < b"],
  ["<&#98;>", "<b>"],
  ["&&#97;mp;", "&amp;"],
  ["&amp&#59;", "&amp;"],
  ["&quot;", '"'],
  ["&#xD83D;&#xDE00;", "😀"],
];

test.each(ALIKE)("%j is the same HTML as %j", (a, b) => {
  expect(normalizeHtml(a)).toBe(normalizeHtml(b));
});

test.each(DIFFERENT)("%j is other HTML than %j", (a, b) => {
  expect(normalizeHtml(a)).not.toBe(normalizeHtml(b));
});

test("no letter and no < is lost, however broken the markup", () => {
  const pieces = [
    "<",
    ">",
    "</",
    "/>",
    "<!--",
    "-->",
    "<![CDATA[",
    "<?",
    "=",
    '"',
    " ",
    "\n",
    "&",
    "z",
    "<p",
    "<script>",
  ];
  const count = (text: string, mark: RegExp): number => text.match(mark)?.length ?? 0;
  const keepsAll = (html: string): boolean =>
    count(normalizeHtml(html), /z/g) === count(html, /z/g) &&
    count(normalizeHtml(html), /<|&lt;/g) === count(html, /</g);
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), keepsAll), {
    seed: 18,
    numRuns: 3000,
  });
});
