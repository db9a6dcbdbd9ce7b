{$mode objfpc}{$H+}
program rows;
uses types;
type
  words = array of string;
  tree = record name: string; children: array of tree end;

procedure show(const a: array of longint);
var x: longint;
begin for x in a do write(x, ' '); writeln('|') end;

function grow(depth: integer; const name: string): tree;
var i: integer;
begin
  result.name := name;
  result.children := nil;
  for i := 1 to depth do insert(grow(depth - 1, name + chr(96 + i)), result.children, maxint)
end;

function names(const t: tree): string;
var child: tree;
begin
  result := t.name + ' ';
  for child in t.children do result := result + names(child)
end;

procedure work;
var a, b: TIntegerDynArray; w, kept: words; t: tree;
begin
  a := TIntegerDynArray.Create(1, 2, 3);
  b := a;
  insert(9, a, 1); insert([7, 8], a, -4); insert(b, a, 100); show(a); show(b);
  delete(a, 1, 2); delete(a, 5, 99); delete(a, 50, 1); delete(a, 0, -1); show(a);
  a := concat(a, a, [0]); show(a);
  a := concat([5], b); show(a);
  delete(a, 0, 4); writeln(a = nil);
  w := ['one', 'two']; kept := w;
  insert('three', w, 2); w[0] := 'zero'; delete(w, 1, 1);
  writeln(w[0], w[1], length(w), kept[0], kept[1]);
  t := grow(3, '/'); writeln(names(t));
  t := t.children[1]; writeln(names(t));
  t.children[0] := t.children[1]; writeln(names(t))
end;

var before: int64;
begin
  work;
  before := GetFPCHeapStatus.CurrHeapUsed;
  work;
  writeln(GetFPCHeapStatus.CurrHeapUsed - before)
end.
