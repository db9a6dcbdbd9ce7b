/* The tokens of Pascal, and enough of other languages' to say what is wrong with them.
 *
 * Comments and strings are matched piece by piece, and no long pattern takes a zero byte: flex
 * rescans the match at each one, which would take quadratic time.
 */

%option reentrant prefix="pascal_scanner_" extra-type="Parser *"
%option 8bit case-insensitive never-interactive nodefault warn
%option noyywrap noinput nounput

%top{
#include "phase1/parse/parser.h"
}

%{
#define YY_DECL TokenKind scan_token(void *yyscanner, PASCAL_STYPE *value)

#define YY_USER_ACTION           \
    if (YY_START <= SKIPPED)     \
        start_lexeme(yyextra);   \
    extend_lexeme(yyextra, yyleng);

static const char UNCLOSED_STRING[] = "this string is not closed on its line";

static TokenKind refuse_string(Parser *parser, PASCAL_STYPE *value, const char *message)
{
    report_damage(parser, message);
    value->TOKEN_STRING = read_string(parser);
    return TOKEN_STRING;
}

static TokenKind refuse_bare_point(Parser *parser, PASCAL_STYPE *value)
{
    if (!parser->compilation->dialect->has_extended_syntax || *parser->lexeme.text == '.')
        report_slip(parser, "a real number needs a digit on each side of its point");
    value->TOKEN_REAL = read_real(parser);
    return TOKEN_REAL;
}

/* Free Pascal's comments nest within those of their own kind. */
static void nest_comment(Parser *parser)
{
    if (parser->compilation->dialect->nests_comments) {
        parser->comment_depth++;
        parser->compilation->signs.nested_comment = true;
    }
}

#define OPEN_COMMENT(state)         \
    (yyextra->comment_depth = 1,    \
     BEGIN(yyextra->compilation->dialect->pairs_comment_marks ? (state) : IN_COMMENT))
%}

%s EXTENDED
%x SKIPPED IN_COMMENT IN_BRACES IN_STARS IN_STRING

digits      [0-9]+
exponent    e[+-]?{digits}
real        {digits}("."{digits}{exponent}?|{exponent})
piece       '[^'\n\r\0]*'|"#"{digits}|"#$"[0-9a-f]+|"^"[a-z\[]

%%

%{
    if (is_skipping(yyextra))
        BEGIN SKIPPED;
    else
        BEGIN(yyextra->compilation->dialect->has_extended_syntax ? EXTENDED : INITIAL);
%}

[ \t\n\r\f\v]+      { }

    /* In ISO Pascal either opening goes with either closing. */
<INITIAL,EXTENDED,SKIPPED>{
"{"                 { OPEN_COMMENT(IN_BRACES); }
"(*"                { OPEN_COMMENT(IN_STARS); }
<<EOF>>             { start_lexeme(yyextra); return TOKEN_END_OF_FILE; }
}
<IN_COMMENT>"}"|"*)" { return TOKEN_COMMENT; }
<IN_BRACES>"}"      |
<IN_STARS>"*)"      { if (--yyextra->comment_depth == 0) return TOKEN_COMMENT; }
<IN_BRACES>"{"      { nest_comment(yyextra); }
<IN_STARS>"(*"/[^)] { nest_comment(yyextra); }
<IN_COMMENT,IN_BRACES,IN_STARS>{
[^{}(*\0]+|.        { }
<<EOF>>             {
                        report_damage(yyextra, "this comment is never closed");
                        start_lexeme(yyextra);
                        return TOKEN_END_OF_FILE;
                    }
}

<EXTENDED,SKIPPED>"//"[^\n\r\0]* { }
<SKIPPED>'[^'\n\r\0]*'|[^{(/'\0]+|. { }

<EXTENDED>{
{piece}+            {
                        if (*yytext == '^' && !caret_starts_character(yyextra)) {
                            yyless(1);
                            yyextra->lexeme.length = 1;
                            return TOKEN_ARROW;
                        }
                        value->TOKEN_STRING = read_string(yyextra);
                        return TOKEN_STRING;
                    }
"$"[0-9a-f]+        { value->TOKEN_INTEGER = read_based_integer(yyextra, 16); return TOKEN_INTEGER; }
"&"[0-7]+           { value->TOKEN_INTEGER = read_based_integer(yyextra, 8); return TOKEN_INTEGER; }
"%"[01]+            { value->TOKEN_INTEGER = read_based_integer(yyextra, 2); return TOKEN_INTEGER; }
{digits}"."{exponent} { value->TOKEN_REAL = read_real(yyextra); return TOKEN_REAL; }
{digits}"."/")"     {
                        if (yyextra->open_brackets > 0) { /* as in a(.1.) */
                            yyless(yyleng - 1);
                            yyextra->lexeme.length--;
                            value->TOKEN_INTEGER = read_integer(yyextra);
                            return TOKEN_INTEGER;
                        }
                        return refuse_bare_point(yyextra, value);
                    }
"+="                { value->TOKEN_UPDATE = OPERATOR_ADD; return TOKEN_UPDATE; }
"-="                { value->TOKEN_UPDATE = OPERATOR_SUBTRACT; return TOKEN_UPDATE; }
"*="                { value->TOKEN_UPDATE = OPERATOR_MULTIPLY; return TOKEN_UPDATE; }
"/="                { value->TOKEN_UPDATE = OPERATOR_DIVIDE; return TOKEN_UPDATE; }
"**"                { return TOKEN_POWER; }
"><"                { return TOKEN_EITHER; }
"<<"                { return TOKEN_SHL; }
">>"                { return TOKEN_SHR; }
"@"                 { return recognize_at_sign(yyextra); }
}

"'"                 { BEGIN IN_STRING; }
<IN_STRING>{
[^'\n\r\0]+|"''"|\0 { }
"'"                 {
                        value->TOKEN_STRING = read_string(yyextra);
                        return TOKEN_STRING;
                    }
[\n\r]              { return refuse_string(yyextra, value, UNCLOSED_STRING); }
<<EOF>>             { return refuse_string(yyextra, value, UNCLOSED_STRING); }
}

and                 { return TOKEN_AND; }
array               { return TOKEN_ARRAY; }
begin               { return TOKEN_BEGIN; }
case                { return TOKEN_CASE; }
const               { return TOKEN_CONST; }
div                 { return TOKEN_DIV; }
do                  { return TOKEN_DO; }
downto              { return TOKEN_DOWNTO; }
else                { return TOKEN_ELSE; }
end                 { return TOKEN_END; }
file                { return TOKEN_FILE; }
for                 { return TOKEN_FOR; }
function            { return TOKEN_FUNCTION; }
goto                { return TOKEN_GOTO; }
if                  { return TOKEN_IF; }
in                  { return TOKEN_IN; }
label               { return TOKEN_LABEL; }
mod                 { return TOKEN_MOD; }
nil                 { return TOKEN_NIL; }
not                 { return TOKEN_NOT; }
of                  { return TOKEN_OF; }
or                  { return TOKEN_OR; }
packed              { return TOKEN_PACKED; }
procedure           { return TOKEN_PROCEDURE; }
program             { return TOKEN_PROGRAM; }
record              { return TOKEN_RECORD; }
repeat              { return TOKEN_REPEAT; }
set                 { return TOKEN_SET; }
then                { return TOKEN_THEN; }
to                  { return TOKEN_TO; }
type                { return TOKEN_TYPE; }
until               { return TOKEN_UNTIL; }
var                 { return TOKEN_VAR; }
while               { return TOKEN_WHILE; }
with                { return TOKEN_WITH; }

[a-z_][a-z0-9_]*    { value->TOKEN_IDENTIFIER = read_identifier(yyextra); return TOKEN_IDENTIFIER; }
{digits}            { value->TOKEN_INTEGER = read_integer(yyextra); return TOKEN_INTEGER; }
{real}              { value->TOKEN_REAL = read_real(yyextra); return TOKEN_REAL; }

":="                { return TOKEN_ASSIGN; }
","                 { return TOKEN_COMMA; }
":"                 { return TOKEN_COLON; }
";"                 { return TOKEN_SEMICOLON; }
"."                 { return TOKEN_PERIOD; }
".."                { return TOKEN_RANGE; }
"^"|"@"             { return TOKEN_ARROW; }
"("                 { return TOKEN_LEFT_PARENTHESIS; }
")"                 { return TOKEN_RIGHT_PARENTHESIS; }
"["                 { return TOKEN_LEFT_BRACKET; }
"]"                 { return TOKEN_RIGHT_BRACKET; }
"(."                { yyextra->open_brackets++; return TOKEN_LEFT_BRACKET; }
".)"                { yyextra->open_brackets -= yyextra->open_brackets > 0; return TOKEN_RIGHT_BRACKET; }
"+"                 { return TOKEN_PLUS; }
"-"                 { return TOKEN_MINUS; }
"*"                 { return TOKEN_STAR; }
"/"                 { return TOKEN_SLASH; }
"="                 { return TOKEN_EQUAL; }
"<>"                { return TOKEN_NOT_EQUAL; }
"<"                 { return TOKEN_LESS; }
"<="                { return TOKEN_LESS_EQUAL; }
">"                 { return TOKEN_GREATER; }
">="                { return TOKEN_GREATER_EQUAL; }

    /* Habits from other languages. */
"=="                { report_slip(yyextra, "equality is written '='"); return TOKEN_EQUAL; }
"!="                { report_slip(yyextra, "inequality is written '<>'"); return TOKEN_NOT_EQUAL; }
"=>"                { report_slip(yyextra, "'=>' is written '>='"); return TOKEN_GREATER_EQUAL; }
"=<"                { report_slip(yyextra, "'=<' is written '<='"); return TOKEN_LESS_EQUAL; }
"&&"                { report_slip(yyextra, "'&&' is written 'and'"); return TOKEN_AND; }
"||"                { report_slip(yyextra, "'||' is written 'or'"); return TOKEN_OR; }
"%"                 { report_slip(yyextra, "the remainder is written 'mod'"); return TOKEN_MOD; }
\"[^"\n\r\0]*\"     {
                        return refuse_string(yyextra, value, "a string is written in single quotes");
                    }
{digits}"."/[^.)0-9] { return refuse_bare_point(yyextra, value); }
"."{digits}         { return refuse_bare_point(yyextra, value); }

    /* Turbo and Free Pascal, in a dialect without extensions. */
"//"[^\n\r\0]*      {
                        refuse_extension(yyextra->compilation, yyextra->lexeme.start,
                                         "a '//' comment");
                    }
"$"[0-9a-f]+        { refuse_lexeme(yyextra, "a hexadecimal number"); return TOKEN_END_OF_FILE; }
"#"[$0-9]           { refuse_lexeme(yyextra, "a '#' character code"); return TOKEN_END_OF_FILE; }
[-+*/]"="           {
                        refuse_lexeme(yyextra, "an assignment with an operator");
                        return TOKEN_END_OF_FILE;
                    }
"**"                { refuse_lexeme(yyextra, "the operator '**'"); return TOKEN_END_OF_FILE; }

[\x80-\xff]+|.      { refuse_stray_bytes(yyextra); if (yyextra->stopped) return TOKEN_END_OF_FILE; }
