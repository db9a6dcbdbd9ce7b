program reversi(input, output);
{ Plays Reversi against itself.  Each side searches the game tree by negamax
  with alpha-beta pruning, trying the most promising squares first, and judges a
  position by the squares that it holds and the moves that it has.
  Input: the depth of the search, the number of moves to play. }
const
  infinity = 100000;
  win = 10000;
  mobility = 8;
type
  contents = (empty, black, white, border);
  square = 0..99;   { 10 * row + column, with a border all round }
  board = array [square] of contents;
  movelist = record
    count: integer;
    move: array [1..40] of square
  end;
var
  game: board;
  direction: array [1..8] of integer;
  weight: array [square] of integer;
  order: array [1..64] of square;
  depth, limit, played, nodes: integer;
  player: contents;

function opponent(player: contents): contents;
begin
  if player = black then
    opponent := white
  else
    opponent := black
end;

procedure setweights;
var
  row, column, r, c, w, i, j: integer;
  s: square;
begin
  i := 0;
  for row := 1 to 8 do
    for column := 1 to 8 do
    begin
      if row <= 4 then r := row else r := 9 - row;
      if column <= 4 then c := column else c := 9 - column;
      case r * c of
        1: w := 120;
        2: w := -20;
        3: w := 20;
        4: if r = c then w := -40 else w := 5;
        6, 8: w := -5;
        9: w := 15;
        12, 16: w := 3
      end;
      s := 10 * row + column;
      weight[s] := w;
      { Insert the square among those so far, the heaviest first. }
      i := i + 1;
      order[i] := s;
      for j := i downto 2 do
        if weight[order[j - 1]] < weight[order[j]] then
        begin
          s := order[j];
          order[j] := order[j - 1];
          order[j - 1] := s
        end
    end
end;

procedure initialize;
var s: square;
begin
  direction[1] := -11; direction[2] := -10; direction[3] := -9; direction[4] := -1;
  direction[5] := 1; direction[6] := 9; direction[7] := 10; direction[8] := 11;
  for s := 0 to 99 do
  begin
    weight[s] := 0;
    if (s div 10 in [1..8]) and (s mod 10 in [1..8]) then
      game[s] := empty
    else
      game[s] := border
  end;
  game[44] := white;
  game[55] := white;
  game[45] := black;
  game[54] := black;
  setweights
end;

{ Whether a disc on s would trap some of the other side's in direction d. }
function traps(var b: board; s: square; d: integer; player: contents): boolean;
var
  t: square;
  other: contents;
begin
  other := opponent(player);
  t := s + d;
  if b[t] <> other then
    traps := false
  else
  begin
    repeat
      t := t + d
    until b[t] <> other;
    traps := b[t] = player
  end
end;

function legal(var b: board; s: square; player: contents): boolean;
var
  k: integer;
  found: boolean;
begin
  found := false;
  if b[s] = empty then
  begin
    k := 1;
    while not found and (k <= 8) do
    begin
      found := traps(b, s, direction[k], player);
      k := k + 1
    end
  end;
  legal := found
end;

procedure generate(var b: board; player: contents; var list: movelist);
var i: integer;
begin
  with list do
  begin
    count := 0;
    for i := 1 to 64 do
      if legal(b, order[i], player) then
      begin
        count := count + 1;
        move[count] := order[i]
      end
  end
end;

procedure play(var b: board; s: square; player: contents);
var
  k: integer;
  t: square;
begin
  b[s] := player;
  for k := 1 to 8 do
    if traps(b, s, direction[k], player) then
    begin
      t := s + direction[k];
      while b[t] <> player do
      begin
        b[t] := player;
        t := t + direction[k]
      end
    end
end;

function discs(var b: board; player: contents): integer;
var
  s: square;
  count: integer;
begin
  count := 0;
  for s := 11 to 88 do
    if b[s] = player then
      count := count + 1;
  discs := count
end;

function evaluate(var b: board; player: contents; moves: integer): integer;
var
  s: square;
  other: contents;
  score: integer;
begin
  other := opponent(player);
  score := mobility * moves;
  for s := 11 to 88 do
    if b[s] = player then
      score := score + weight[s]
    else if b[s] = other then
      score := score - weight[s];
  evaluate := score
end;

{ The value of b for the player to move, and the best move, or 0 for a pass. }
function search(var b: board; player: contents; depth, alpha, beta: integer; passed: boolean;
                var best: square): integer;
var
  list: movelist;
  next: board;
  reply: square;
  i, score: integer;
begin
  nodes := nodes + 1;
  best := 0;
  generate(b, player, list);
  if depth = 0 then
    search := evaluate(b, player, list.count)
  else if list.count > 0 then
  begin
    i := 1;
    while (i <= list.count) and (alpha < beta) do
    begin
      next := b;
      play(next, list.move[i], player);
      score := -search(next, opponent(player), depth - 1, -beta, -alpha, false, reply);
      if score > alpha then
      begin
        alpha := score;
        best := list.move[i]
      end;
      i := i + 1
    end;
    search := alpha
  end
  else if passed then
    search := win div 64 * (discs(b, player) - discs(b, opponent(player)))
  else
    search := -search(b, opponent(player), depth - 1, -beta, -alpha, true, reply)
end;

procedure taketurn;
var
  best: square;
  score: integer;
begin
  score := search(game, player, depth, -infinity, infinity, false, best);
  if best = 0 then
    write(' --')
  else
  begin
    play(game, best, player);
    write(' ', chr(ord('a') + best mod 10 - 1), best div 10:1)
  end;
  write(score:6);
  played := played + 1;
  if (played mod 8 = 0) or (played = limit) then
    writeln;
  player := opponent(player)
end;

procedure show;
var row, column: integer;
begin
  for row := 1 to 8 do
  begin
    for column := 1 to 8 do
      case game[10 * row + column] of
        empty, border: write(' .');
        black: write(' X');
        white: write(' O')
      end;
    writeln
  end;
  writeln('black ', discs(game, black):1, ', white ', discs(game, white):1, ', after ',
          nodes:1, ' positions')
end;

begin
  read(depth, limit);
  initialize;
  player := black;
  played := 0;
  nodes := 0;
  while played < limit do
    taketurn;
  show
end.
