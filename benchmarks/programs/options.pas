program Options;
{ Prices options on a share by Monte Carlo simulation of its path, in batches,
  with antithetic draws.  The European call is checked against the formula of
  Black and Scholes, and an American put is priced on a binomial tree.
  Input: batches, paths in a batch, dates on a path, levels of the tree. }
{$mode objfpc}{$H+}{$Q-}{$R-}

const
  MaxPaths = 2000;
  MaxDates = 64;
  MaxLevels = 10000;

type
  TContract = (European, Asian, Lookback, Barrier);
  TMarket = record
    Spot, Strike, Ceiling, Rate, Volatility, Years: Double;
  end;
  TTally = record
    Count: Integer;
    Sum, SumOfSquares: Double;
  end;
  TPath = array[0..MaxDates] of Double;

const
  Names: array[TContract] of string = ('European', 'Asian', 'lookback', 'up-and-out');

var
  Market: TMarket;
  Draws, Prices: array[1..MaxPaths] of TPath;
  Tallies: array[TContract] of TTally;
  Batches, Paths, Dates, Levels: Integer;
  State: QWord = 88172645463325252;

function Uniform: Double;
begin
  State := State xor (State shl 13);
  State := State xor (State shr 7);
  State := State xor (State shl 17);
  Result := Int64(State shr 11);
  Result := Result / 9007199254740992;
end;

{ Marsaglia's polar method. }
procedure TwoNormals(out A, B: Double);
var
  U, V, S: Double;
begin
  repeat
    U := 2 * Uniform - 1;
    V := 2 * Uniform - 1;
    S := U * U + V * V;
  until (S < 1) and (S > 0);
  S := Sqrt(-2 * Ln(S) / S);
  A := U * S;
  B := V * S;
end;

function Positive(X: Double): Double; inline;
begin
  if X > 0 then Result := X else Result := 0;
end;

{ The normal distribution function, by Simpson's rule. }
function Phi(X: Double): Double;
const
  Panels = 200;
var
  I: Integer;
  H, Sum: Double;
begin
  H := X / Panels;
  Sum := 1 + Exp(-X * X / 2);
  for I := 1 to Panels - 1 do
    Sum := Sum + (2 + 2 * (I mod 2)) * Exp(-Sqr(I * H) / 2);
  Result := 0.5 + Sum * H / 3 / Sqrt(2 * Pi);
end;

function BlackScholes: Double;
var
  D1, Spread: Double;
begin
  with Market do
  begin
    Spread := Volatility * Sqrt(Years);
    D1 := (Ln(Spot / Strike) + Rate * Years) / Spread + Spread / 2;
    Result := Spot * Phi(D1) - Strike * Exp(-Rate * Years) * Phi(D1 - Spread);
  end;
end;

procedure DrawBatch;
var
  P, D: Integer;
begin
  for P := 1 to Paths do
    for D := 1 to Dates div 2 do
      TwoNormals(Draws[P][2 * D - 1], Draws[P][2 * D]);
end;

procedure Simulate(Sign: Double);
var
  P, D: Integer;
  Drift, Shock: Double;
begin
  with Market do
  begin
    Drift := (Rate - Sqr(Volatility) / 2) * Years / Dates;
    Shock := Sign * Volatility * Sqrt(Years / Dates);
    for P := 1 to Paths do
    begin
      Prices[P][0] := Spot;
      for D := 1 to Dates do
        Prices[P][D] := Prices[P][D - 1] * Exp(Drift + Shock * Draws[P][D]);
    end;
  end;
end;

function Payoff(Contract: TContract; const Path: TPath): Double;
var
  D: Integer;
  Level: Double;
begin
  case Contract of
    European:
      Result := Positive(Path[Dates] - Market.Strike);
    Asian:
      begin
        Level := 0;
        for D := 1 to Dates do
          Level := Level + Path[D];
        Result := Positive(Level / Dates - Market.Strike);
      end;
    Lookback:
      begin
        Level := Path[0];
        for D := 1 to Dates do
          if Path[D] < Level then
            Level := Path[D];
        Result := Path[Dates] - Level;
      end;
    Barrier:
      begin
        for D := 1 to Dates do
          if Path[D] >= Market.Ceiling then
            Exit(0);
        Result := Positive(Path[Dates] - Market.Strike);
      end;
  end;
end;

procedure Note(var Tally: TTally; Value: Double);
begin
  Inc(Tally.Count);
  Tally.Sum := Tally.Sum + Value;
  Tally.SumOfSquares := Tally.SumOfSquares + Sqr(Value);
end;

{ A path and its mirror image make one sample. }
procedure RunBatch;
var
  FirstHalf: array[TContract, 1..MaxPaths] of Double;
  Contract: TContract;
  P: Integer;
begin
  DrawBatch;
  Simulate(1);
  for Contract in TContract do
    for P := 1 to Paths do
      FirstHalf[Contract, P] := Payoff(Contract, Prices[P]);
  Simulate(-1);
  for Contract in TContract do
    for P := 1 to Paths do
      Note(Tallies[Contract], (FirstHalf[Contract, P] + Payoff(Contract, Prices[P])) / 2);
end;

{ The tree of Cox, Ross and Rubinstein. }
function AmericanPut: Double;
var
  Value, Share: array[0..MaxLevels] of Double;
  Level, I: Integer;
  Step, Up, Growth, Rise, Fall, Held: Double;
begin
  Step := Market.Volatility * Sqrt(Market.Years / Levels);
  Up := Exp(Step);
  Growth := Exp(Market.Rate * Market.Years / Levels);
  Rise := (Growth - 1 / Up) / (Up - 1 / Up) / Growth;
  Fall := 1 / Growth - Rise;
  for I := 0 to Levels do
  begin
    Share[I] := Market.Spot * Exp(Step * (2 * I - Levels));
    Value[I] := Positive(Market.Strike - Share[I]);
  end;
  for Level := Levels - 1 downto 0 do
    for I := 0 to Level do
    begin
      Share[I] := Share[I] * Up;
      Held := Rise * Value[I + 1] + Fall * Value[I];
      if Held < 1e-30 then
        Held := 0;
      if Market.Strike - Share[I] > Held then
        Value[I] := Market.Strike - Share[I]
      else
        Value[I] := Held;
    end;
  Result := Value[0];
end;

procedure Report;
var
  Contract: TContract;
  Discount, Mean, Error: Double;
begin
  Discount := Exp(-Market.Rate * Market.Years);
  for Contract in TContract do
    with Tallies[Contract] do
    begin
      Mean := Sum / Count;
      Error := Sqrt((SumOfSquares / Count - Sqr(Mean)) / (Count - 1));
      WriteLn(Names[Contract]:14, Discount * Mean:10:5, ' +-', Discount * Error:8:5);
    end;
  WriteLn('Black-Scholes':14, BlackScholes:10:5);
  WriteLn('American put':14, AmericanPut:10:5);
end;

var
  Batch: Integer;
begin
  ReadLn(Batches, Paths, Dates, Levels);
  with Market do
  begin
    Spot := 100;
    Strike := 105;
    Ceiling := 140;
    Rate := 0.04;
    Volatility := 0.25;
    Years := 1;
  end;
  for Batch := 1 to Batches do
    RunBatch;
  Report;
end.
