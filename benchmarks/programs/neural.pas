program neural(input, output);
{ Teaches a network with one hidden layer to tell noisy patterns apart, by
  back-propagation with momentum, a small batch of examples at a time.  The
  hidden units are logistic and the outputs go through a softmax.
  Input: inputs, hidden units, classes, examples, epochs. }
const
  maxunits = 128;
  maxclasses = 10;
  maxexamples = 2000;
  batchsize = 10;
  rate = 0.02;
  momentum = 0.8;
  noise = 5;
type
  activity = array [0..maxunits] of real;   { unit 0 is the bias }
  weights = array [1..maxunits] of activity;
  layer = record
    inputs, outputs: integer;
    weight, gradient, velocity: weights;
    value, delta: activity
  end;
  example = record
    pattern: activity;
    kind: 1..maxclasses
  end;
var
  hidden, top: layer;
  prototype: array [1..maxclasses] of activity;
  data: array [1..maxexamples] of example;
  inputs, units, classes, examples, training, epochs, epoch, seed: integer;

{ Between -1 and 1. }
function random: real;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then
    seed := seed + 2147483647;
  random := 2 * (seed / 2147483647) - 1
end;

procedure makedata;
var c, e, i: integer;
begin
  for c := 1 to classes do
    for i := 1 to inputs do
      prototype[c][i] := random;
  for e := 1 to examples do
    with data[e] do
    begin
      kind := e mod classes + 1;
      pattern[0] := 1;
      for i := 1 to inputs do
        pattern[i] := (prototype[kind][i] + noise * random) / noise
    end;
  training := examples - examples div 5
end;

procedure create(var l: layer; fanin, fanout: integer);
var i, j: integer;
begin
  with l do
  begin
    inputs := fanin;
    outputs := fanout;
    value[0] := 1;
    for j := 1 to outputs do
      for i := 0 to inputs do
      begin
        weight[j][i] := random / sqrt(inputs);
        gradient[j][i] := 0;
        velocity[j][i] := 0
      end
  end
end;

procedure weigh(var l: layer; var x: activity);
var
  i, j: integer;
  sum: real;
begin
  with l do
    for j := 1 to outputs do
    begin
      sum := 0;
      for i := 0 to inputs do
        sum := sum + weight[j][i] * x[i];
      value[j] := sum
    end
end;

function strongest(var l: layer): integer;
var j, best: integer;
begin
  best := 1;
  for j := 2 to l.outputs do
    if l.value[j] > l.value[best] then
      best := j;
  strongest := best
end;

procedure softmax(var l: layer);
var
  j: integer;
  peak, sum: real;
begin
  peak := l.value[strongest(l)];
  sum := 0;
  with l do
  begin
    for j := 1 to outputs do
    begin
      value[j] := exp(value[j] - peak);
      sum := sum + value[j]
    end;
    for j := 1 to outputs do
      value[j] := value[j] / sum
  end
end;

procedure feedforward(var x: activity);
var j: integer;
begin
  weigh(hidden, x);
  with hidden do
    for j := 1 to outputs do
      value[j] := 1 / (1 + exp(-value[j]));
  weigh(top, hidden.value);
  softmax(top)
end;

procedure accumulate(var l: layer; var x: activity);
var i, j: integer;
begin
  with l do
    for j := 1 to outputs do
      for i := 0 to inputs do
        gradient[j][i] := gradient[j][i] + delta[j] * x[i]
end;

procedure backpropagate(var e: example);
var
  j, k: integer;
  sum: real;
begin
  for k := 1 to classes do
    if k = e.kind then
      top.delta[k] := top.value[k] - 1
    else
      top.delta[k] := top.value[k];
  for j := 1 to units do
  begin
    sum := 0;
    for k := 1 to classes do
      sum := sum + top.weight[k][j] * top.delta[k];
    hidden.delta[j] := sum * hidden.value[j] * (1 - hidden.value[j])
  end;
  accumulate(top, hidden.value);
  accumulate(hidden, e.pattern)
end;

procedure update(var l: layer);
var i, j: integer;
begin
  with l do
    for j := 1 to outputs do
      for i := 0 to inputs do
      begin
        velocity[j][i] := momentum * velocity[j][i] - rate / batchsize * gradient[j][i];
        weight[j][i] := weight[j][i] + velocity[j][i];
        gradient[j][i] := 0
      end
end;

procedure train;
var e: integer;
begin
  for e := 1 to training do
  begin
    feedforward(data[e].pattern);
    backpropagate(data[e]);
    if (e mod batchsize = 0) or (e = training) then
    begin
      update(top);
      update(hidden)
    end
  end
end;

procedure assess(first, last: integer);
var
  e, right: integer;
  loss: real;
begin
  right := 0;
  loss := 0;
  for e := first to last do
    with data[e] do
    begin
      feedforward(pattern);
      loss := loss - ln(top.value[kind]);
      if strongest(top) = kind then
        right := right + 1
    end;
  write(loss / (last - first + 1):12:5, right:8)
end;

begin
  read(inputs, units, classes, examples, epochs);
  seed := 1986;
  makedata;
  create(hidden, inputs, units);
  create(top, units, classes);
  writeln('epoch  train loss   right   test loss   right');
  for epoch := 1 to epochs do
  begin
    train;
    if (epoch mod 5 = 0) or (epoch = epochs) then
    begin
      write(epoch:5);
      assess(1, training);
      assess(training + 1, examples);
      writeln
    end
  end
end.
