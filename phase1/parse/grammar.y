/* The grammar of Pascal: ISO 7185, level 1, and the extensions of Turbo and Free Pascal.
 *
 * Its one ambiguity is the dangling `else`, settled below by precedence. Rules that depend on the
 * meaning of names, and the order of a block's parts, are left to the checker.
 *
 * An extension either has a token that only some dialects deliver, or is refused by its action.
 * Beside these there are three kinds of rule. A liberty, such as `a * -b`, is refused unless
 * the dialect takes it. A slip, such as `=` for `:=`, is reported and read as what it meant. A rule
 * named skip_* recovers from any other error: the token stream moves to a place where parsing can
 * go on, and supplies the token that the rule goes on with.
 */

%require "3.8"
%expect 0
%define api.prefix {pascal_}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full /* the set of expected tokens is exact */
%locations
%param {Parser *parser}

%code requires {
#include "phase1/syntax.h"

typedef struct Parser Parser;
}

%code {
#include "phase1/limits.h"
#include "phase1/parse/nodes.h"

/* One level of nesting takes at most ten entries: those of a labelled `for` statement. */
#define YYMAXDEPTH (12 * MAX_NESTING)

#define YYLLOC_DEFAULT(span, parts, count) \
    ((span) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                      : span_after(YYRHSLOC(parts, 0)))

#define EMPTY(list) ((list).items = NULL, (list).count = (list).capacity = 0)
#define APPEND(list, ...) LIST_PUSH(parser->arena, &(list), (__VA_ARGS__))
#define SINGLE(list, ...) (EMPTY(list), APPEND(list, __VA_ARGS__))
#define STATEMENT(span, ...) new_statement(parser, span, (Statement){__VA_ARGS__})
#define DENOTER(span, ...) new_denoter(parser, span, (Denoter){__VA_ARGS__})
#define PART(span, ...) new_part(parser, span, (Part){__VA_ARGS__})

#define EXTENSION(span, feature)                                              \
    do {                                                                      \
        if (!allow_extension(parser->compilation, (span).start, feature))     \
            YYABORT;                                                          \
    } while (0)

/* For a phrase that the grammar takes, but that needs one of `tokens` next. */
#define EXPECT(tokens)                        \
    do {                                      \
        explain_syntax_error(parser, tokens); \
        YYERROR;                              \
    } while (0)

#define RESUME_AT(token)               \
    do {                               \
        if (!resume_at(parser, token)) \
            YYABORT;                   \
        yyclearin;                     \
        yyerrok;                       \
    } while (0)

static void pascal_error(const Span *span, Parser *parser, const char *message);
}

%initial-action { @$ = parser->lexeme; }

%token END_OF_FILE 0 "the end of the file"
%token <Identifier> IDENTIFIER "a name"
%token <Expression *> INTEGER "an integer" REAL "a real number" STRING "a string"

/* The reserved words, from AND to WITH. */
%token AND "and" ARRAY "array" BEGIN "begin" CASE "case" CONST "const" DIV "div" DO "do"
       DOWNTO "downto" ELSE "else" END "end" FILE "file" FOR "for" FUNCTION "function" GOTO "goto"
       IF "if" IN "in" LABEL "label" MOD "mod" NIL "nil" NOT "not" OF "of" OR "or" PACKED "packed"
       PROCEDURE "procedure" PROGRAM "program" RECORD "record" REPEAT "repeat" SET "set"
       THEN "then" TO "to" TYPE "type" UNTIL "until" VAR "var" WHILE "while" WITH "with"

/* Not reserved: the token stream makes it of a name that the program does not declare. */
%token OTHERWISE "otherwise"

/* Only in dialects with extensions, from UNIT to UPDATE. */
%token UNIT "unit" USES "uses" INTERFACE "interface" IMPLEMENTATION "implementation"
       INITIALIZATION "initialization" FINALIZATION "finalization" OPERATOR "operator" OUT "out"
       ABSOLUTE "absolute" XOR "xor" SHL "shl" SHR "shr" POWER "**" EITHER "><" AT "@"
%token <Identifier> MODIFIER "inline" LABEL_NAME "a label"
%token <Operator> UPDATE "+="

%token ASSIGN ":=" COMMA "," COLON ":" SEMICOLON ";" PERIOD "." RANGE ".." ARROW "^"
       LEFT_PARENTHESIS "(" RIGHT_PARENTHESIS ")" LEFT_BRACKET "[" RIGHT_BRACKET "]"
       PLUS "+" MINUS "-" STAR "*" SLASH "/"
       EQUAL "=" NOT_EQUAL "<>" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="

/* An `else` belongs to the nearest `if`. */
%precedence "then"
%precedence "else"

%type <ProgramSyntax *> program_header program_heading unit_ending
%type <IdentifierList> names program_parameters uses units
%type <Identifier> unit_name operator_name
%type <BlockSyntax *> block
%type <PartList> parts interface_parts
%type <Part *> part data_part
%type <PascalLabelList> labels
%type <PascalLabel *> label
%type <DefinitionList> constant_definitions type_definitions
%type <Definition> constant_definition type_definition
%type <NameGroupList> variable_declarations fixed_part
%type <NameGroup> variable_declaration name_group parameter_group
%type <Heading *> routine_header heading procedural_type
%type <ParameterSectionList> parameters parameter_sections
%type <ParameterSection> parameter_section
%type <Denoter *> type type_name structured_type dimension parameter_type simple_type bounds result_type
%type <DenoterList> dimensions bounds_list
%type <FieldsSyntax> fields
%type <VariantPartSyntax *> variant_part variant_selector
%type <VariantSyntax> variant
%type <StatementList> statements case_else
%type <Statement *> statement plain_statement for_header
%type <CaseArmList> case_arms
%type <CaseArm> case_arm
%type <bool> direction
%type <Expression *> constant case_constant expression simple_expression term power factor variable
%type <Expression *> target initial_value aggregate subscript enumerator operand inner_term inner_power
%type <Expression *> if_header while_header case_header
%type <ExpressionList> constants enumerators subscripts variables with_header
%type <ExpressionKind> sign inner_sign
%type <Operator> relational_operator adding_operator multiplying_operator
%type <ArgumentList> arguments
%type <Argument> argument
%type <SetMemberList> members initial_values initial_fields
%type <SetMember> member

%%

/* Programs and blocks */

program
    : program_header uses block "."
        { $1->uses = $2; $1->block = $3; finish_program(parser, $1); YYACCEPT; }
    | "unit" unit_name ";" "interface" uses interface_parts "implementation" uses parts unit_ending "."
        {
            *$10 = (ProgramSyntax){@1.start, $2, .block = $10->block, $8, .is_unit = true, $5, $6,
                                   $10->finalization};
            $10->block->parts = $9;
            finish_program(parser, $10);
            YYACCEPT;
        }
    ;

unit_ending
    : "end"                             { $$ = new_unit_ending(parser, @1, NULL, NULL); }
    | "begin" statements "end"          { $$ = new_unit_ending(parser, @3, &$2, NULL); }
    | "initialization" statements "end" { $$ = new_unit_ending(parser, @3, &$2, NULL); }
    | "finalization" statements "end"   { $$ = new_unit_ending(parser, @3, NULL, &$2); }
    | "initialization" statements "finalization" statements "end"
        { $$ = new_unit_ending(parser, @5, &$2, &$4); }
    ;

uses
    : %empty                            { EMPTY($$); }
    | "uses" units ";"                  { $$ = $2; }
    ;

units
    : unit_name                         { SINGLE($$, $1); }
    | units "," unit_name               { $$ = $1; APPEND($$, $3); }
    | units "in" STRING                 { $$ = $1; }
    ;

/* Delphi's `System.Math` is `Math`. */
unit_name
    : IDENTIFIER
    | unit_name "." IDENTIFIER          { $$ = $3; }
    ;

interface_parts
    : %empty                            { EMPTY($$); }
    | interface_parts data_part         { $$ = $1; APPEND($$, $2); }
    | interface_parts routine_header
        { $$ = $1; APPEND($$, PART(@2, PART_ROUTINE, .routine = {$2, NULL})); }
    | interface_parts routine_header IDENTIFIER STRING ";"
        {
            if (!accept_directive(parser, $3, $4))
                YYABORT;
            $$ = $1;
            APPEND($$, PART(@2, PART_ROUTINE, .routine = {bind_service($2, $4), NULL}));
        }
    ;

program_header
    : program_heading semicolon         { $$ = $1; }
    | %empty
        { EXTENSION(parser->current.span, "a program without a heading"); $$ = new_headless(parser); }
    ;

program_heading
    : "program" IDENTIFIER program_parameters
        { $$ = NEW(parser->arena, ProgramSyntax); *$$ = (ProgramSyntax){@1.start, $2, .parameters = $3}; }
    | "program" skip_to_semicolon       { $$ = NEW(parser->arena, ProgramSyntax); }
    ;

program_parameters
    : %empty                            { EMPTY($$); }
    | "(" names ")"     { $$ = $2; parser->compilation->signs.heading_parameters = true; }
    ;

names
    : IDENTIFIER                        { SINGLE($$, $1); }
    | names "," IDENTIFIER              { $$ = $1; APPEND($$, $3); }
    ;

block
    : parts "begin" statements "end"
        {
            $$ = NEW(parser->arena, BlockSyntax);
            *$$ = (BlockSyntax){$1, new_compound(parser, span_join(@2, @4), $3), @4.start};
        }
    ;

parts
    : %empty                            { EMPTY($$); }
    | parts part                        { $$ = $1; APPEND($$, $2); }
    ;

part
    : "label" labels ";"                { $$ = PART(@$, PART_LABELS, .labels = $2); }
    | "label" skip_to_semicolon ";"     { $$ = NULL; }
    | data_part
    | routine_header block semicolon    { $$ = PART(@$, PART_ROUTINE, .routine = {$1, $2}); }
    | routine_header IDENTIFIER ";" late_modifiers
        {
            if (!accept_directive(parser, $2, NULL))
                YYABORT;
            $$ = PART(@$, PART_ROUTINE, .routine = {$1, NULL});
        }
    | routine_header IDENTIFIER STRING ";"
        {
            if (!accept_directive(parser, $2, $3))
                YYABORT;
            $$ = PART(@$, PART_ROUTINE, .routine = {bind_service($1, $3), NULL});
        }
    ;

data_part
    : "const" constant_definitions      { $$ = PART(@$, PART_CONSTANTS, .definitions = $2); }
    | "type" type_definitions           { $$ = PART(@$, PART_TYPES, .definitions = $2); }
    | "var" variable_declarations       { $$ = PART(@$, PART_VARIABLES, .variables = $2); }
    ;

routine_header
    : heading semicolon                 { $$ = $1; }
    | routine_header MODIFIER ";"       { $$ = modify_heading($1, $2); }
    ;

late_modifiers
    : %empty
    | late_modifiers MODIFIER ";"
    ;

semicolon
    : ";"
    | skip_to_semicolon ";"
    ;

labels
    : label                             { SINGLE($$, $1); }
    | labels "," label                  { $$ = $1; APPEND($$, $3); }
    ;

label
    : INTEGER                           { $$ = new_label(parser, $1); }
    | LABEL_NAME                        { $$ = new_named_label(parser, $1); }
    ;

/* Constants, types and variables */

constant_definitions
    : constant_definition ";"                      { SINGLE($$, $1); }
    | constant_definitions constant_definition ";" { $$ = $1; APPEND($$, $2); }
    ;

constant_definition
    : IDENTIFIER equals constant        { $$ = (Definition){$1, .value = $3}; }
    | IDENTIFIER ":" type "=" initial_value
        { EXTENSION(@2, "a typed constant"); $$ = (Definition){$1, $5, $3}; }
    | skip_to_semicolon                 { $$ = (Definition){0}; }
    ;

equals
    : "="
    | ":="  { report_wrong_token(parser, @1, "a definition takes '=', not ':='"); }
    ;

constant
    : expression                        { if (!accept_constant(parser, $$ = $1)) YYABORT; }
    ;

constants
    : case_constant                     { SINGLE($$, $1); }
    | constants "," case_constant       { $$ = $1; APPEND($$, $3); }
    ;

case_constant
    : constant
    | constant ".." constant
        { EXTENSION(@2, "a range of case constants"); $$ = new_range(parser, $1, $3); }
    ;

/* An array of one component is an expression in parentheses to the grammar. */
initial_value
    : expression
    | aggregate
    ;

aggregate
    : "(" initial_values ")"            { $$ = new_members(parser, @$, EXPRESSION_VALUES, $2); }
    | "(" initial_fields optional_semicolon ")"
        { $$ = new_members(parser, @$, EXPRESSION_FIELDS, $2); }
    | "(" ")"       { $$ = new_members(parser, @$, EXPRESSION_VALUES, (SetMemberList){0}); }
    | "(" aggregate ")"
        {
            SetMemberList one;
            SINGLE(one, (SetMember){$2, NULL});
            $$ = new_members(parser, @$, EXPRESSION_VALUES, one);
        }
    ;

initial_values
    : initial_value "," initial_value
        { SINGLE($$, (SetMember){$1, NULL}); APPEND($$, (SetMember){$3, NULL}); }
    | initial_values "," initial_value  { $$ = $1; APPEND($$, (SetMember){$3, NULL}); }
    ;

initial_fields
    : IDENTIFIER ":" initial_value      { SINGLE($$, (SetMember){new_name(parser, @1, $1), $3}); }
    | initial_fields ";" IDENTIFIER ":" initial_value
        { $$ = $1; APPEND($$, (SetMember){new_name(parser, @3, $3), $5}); }
    ;

type_definitions
    : type_definition ";"                   { SINGLE($$, $1); }
    | type_definitions type_definition ";"  { $$ = $1; APPEND($$, $2); }
    | type_definitions MODIFIER ";"         { $$ = $1; }
    ;

type_definition
    : IDENTIFIER equals type            { $$ = (Definition){$1, .type = $3}; }
    | IDENTIFIER equals "type" type
        { EXTENSION(@3, "a distinct copy of a type"); $$ = (Definition){$1, .type = $4}; }
    | skip_to_semicolon                 { $$ = (Definition){0}; }
    ;

type
    : simple_type
    | "^" type_name                     { $$ = DENOTER(@$, DENOTER_POINTER, .element = $2); }
    | structured_type
    | "packed" structured_type          { $$ = pack_denoter(@$, $2); }
    | procedural_type
        { EXTENSION(@1, "a procedural type"); $$ = DENOTER(@$, DENOTER_PROCEDURAL, .heading = $1); }
    ;

/* A name, `(one)` and `string[n]` all begin as the lower bound of a subrange may. */
simple_type
    : simple_expression                 { if (!($$ = read_type(parser, $1))) EXPECT(ONE(RANGE)); }
    | simple_expression ".." simple_expression
        {
            if (!accept_constant(parser, $1) || !accept_constant(parser, $3))
                YYABORT;
            $$ = DENOTER(@$, DENOTER_SUBRANGE, .subrange = {$1, $3});
        }
    | "(" enumerator "," enumerators ")"
        { if (!($$ = read_enumeration(parser, @$, $2, $4))) YYABORT; }
    ;

enumerators
    : enumerator                        { SINGLE($$, $1); }
    | enumerators "," enumerator        { $$ = $1; APPEND($$, $3); }
    ;

enumerator
    : expression
    | IDENTIFIER ":=" expression
        { $$ = new_binary(parser, new_name(parser, @1, $1), OPERATOR_EQUAL, @2, $3); }
    ;

type_name
    : IDENTIFIER                        { $$ = DENOTER(@$, DENOTER_NAME, .name = $1); }
    | IDENTIFIER "." IDENTIFIER
        { EXTENSION(@2, "a unit"); $$ = DENOTER(@$, DENOTER_NAME, .name = $3, .unit = $1); }
    ;

procedural_type
    : "procedure" parameters            { $$ = new_heading(parser, @$, (Heading){.parameters = $2}); }
    | "function" parameters ":" type_name
        { $$ = new_heading(parser, @$, (Heading){.is_function = true, .parameters = $2, $4}); }
    ;

structured_type
    : "array" "[" dimensions "]" "of" type  { $$ = nest_dimensions(@$, $3, $6); }
    | "set" "of" type                   { $$ = DENOTER(@$, DENOTER_SET, .element = $3); }
    | "file" "of" type                  { $$ = DENOTER(@$, DENOTER_FILE, .element = $3); }
    | "file"    { EXTENSION(@1, "an untyped file"); $$ = DENOTER(@$, .kind = DENOTER_FILE); }
    | "array" "of" type
        { EXTENSION(@2, "a dynamic or open array"); $$ = DENOTER(@$, DENOTER_DYNAMIC, .element = $3); }
    | "record" fields "end"             { $$ = DENOTER(@$, DENOTER_RECORD, .fields = $2); }
    | "record" skip_to_end "end"        { $$ = DENOTER(@$, .kind = DENOTER_RECORD); }
    ;

dimensions
    : dimension                         { SINGLE($$, $1); }
    | dimensions "," dimension          { $$ = $1; APPEND($$, $3); }
    ;

dimension
    : type                              { $$ = DENOTER(@$, DENOTER_ARRAY, .index = $1); }
    ;

fields
    : %empty                                          { $$ = (FieldsSyntax){0}; }
    | fixed_part optional_semicolon                   { $$ = (FieldsSyntax){$1, NULL}; }
    | fixed_part ";" variant_part optional_semicolon  { $$ = (FieldsSyntax){$1, $3}; }
    | variant_part optional_semicolon                 { $$ = (FieldsSyntax){{0}, $1}; }
    ;

optional_semicolon
    : %empty
    | ";"
    ;

fixed_part
    : name_group                        { SINGLE($$, $1); }
    | fixed_part ";" name_group         { $$ = $1; APPEND($$, $3); }
    ;

name_group
    : names ":" type                    { $$ = (NameGroup){$1, .type = $3}; }
    ;

variant_part
    : "case" variant_selector "of" variant  { $$ = $2; APPEND($$->variants, $4); }
    | variant_part ";" variant              { $$ = $1; APPEND($$->variants, $3); }
    ;

variant_selector
    : simple_type
        { $$ = NEW(parser->arena, VariantPartSyntax); $$->tag_type = accept_tag_type(parser, $1); }
    | IDENTIFIER ":" simple_type
        {
            $$ = NEW(parser->arena, VariantPartSyntax);
            *$$ = (VariantPartSyntax){$1, .tag_type = accept_tag_type(parser, $3)};
        }
    ;

variant
    : constants ":" "(" fields ")"      { $$ = (VariantSyntax){$1, $4}; }
    ;

variable_declarations
    : variable_declaration ";"                        { SINGLE($$, $1); }
    | variable_declarations variable_declaration ";"  { $$ = $1; APPEND($$, $2); }
    ;

variable_declaration
    : name_group
    | name_group "=" initial_value
        { EXTENSION(@2, "an initial value for a variable"); $$ = $1; $$.initial = $3; }
    | name_group "absolute" variable    { $$ = $1; $$.absolute = $3; }
    | skip_to_semicolon                 { $$ = (NameGroup){0}; }
    ;

/* Headings. That of a routine which was declared `forward` has only the name. */

heading
    : "procedure" IDENTIFIER parameters
        { $$ = new_heading(parser, @$, (Heading){.name = $2, .parameters = $3}); }
    | "function" IDENTIFIER parameters result_type
        { $$ = new_heading(parser, @$, (Heading){.is_function = true, $2, $3, .result = $4}); }
    | "operator" operator_name parameters ":" type_name
        { $$ = new_heading(parser, @$, (Heading){.is_function = true, $2, $3, $5, .overloads = true}); }
    | "operator" operator_name parameters IDENTIFIER ":" type_name
        { $$ = new_heading(parser, @$, (Heading){.is_function = true, $2, $3, $6, $4, true}); }
    | "procedure" skip_to_semicolon     { $$ = NULL; }
    | "function" skip_to_semicolon      { $$ = NULL; }
    ;

operator_name
    : relational_operator               { $$ = name_operator(parser, @$, operator_name($1)); }
    | adding_operator                   { $$ = name_operator(parser, @$, operator_name($1)); }
    | multiplying_operator              { $$ = name_operator(parser, @$, operator_name($1)); }
    | "**"                              { $$ = name_operator(parser, @$, "**"); }
    | "not"                             { $$ = name_operator(parser, @$, "not"); }
    | ":="                              { $$ = name_operator(parser, @$, ":="); }
    ;

result_type
    : %empty                            { $$ = NULL; }
    | ":" type_name                     { $$ = $2; }
    ;

parameters
    : %empty                            { EMPTY($$); }
    | "(" parameter_sections ")"        { $$ = $2; }
    | "(" ")"                           { EXTENSION(@2, "an empty pair of parentheses"); EMPTY($$); }
    | "(" skip_to_parenthesis ")"       { EMPTY($$); }
    ;

parameter_sections
    : parameter_section                         { SINGLE($$, $1); }
    | parameter_sections ";" parameter_section  { $$ = $1; APPEND($$, $3); }
    ;

parameter_section
    : parameter_group       { $$ = (ParameterSection){SYMBOL_VALUE_PARAMETER, .group = $1}; }
    | "var" parameter_group { $$ = (ParameterSection){SYMBOL_VAR_PARAMETER, .group = $2}; }
    | "out" parameter_group
        { $$ = (ParameterSection){SYMBOL_VAR_PARAMETER, $2, .is_output = true}; }
    | "const" parameter_group
        {
            EXTENSION(@1, "a 'const' parameter");
            $$ = (ParameterSection){SYMBOL_VALUE_PARAMETER, $2, .is_constant = true};
        }
    | heading
        {
            note_iso_feature(parser->compilation, "a routine's heading as a parameter");
            $$ = (ParameterSection){SYMBOL_ROUTINE_PARAMETER, .heading = $1};
        }
    ;

parameter_group
    : names ":" parameter_type          { $$ = (NameGroup){$1, .type = $3}; }
    | names ":" parameter_type "=" expression
        { EXTENSION(@4, "a default parameter"); $$ = (NameGroup){$1, $3, .initial = $5}; }
    | names
        {
            if (!parser->compilation->dialect->has_extended_syntax)
                EXPECT(ONE(COMMA) | ONE(COLON));
            $$ = (NameGroup){.names = $1};
        }
    ;

parameter_type
    : type_name
    | "array" "[" bounds_list "]" "of" parameter_type
        { $$ = nest_dimensions(@$, $3, $6); }
    | "packed" "array" "[" bounds "]" "of" type_name
        { $4->element = $7; $$ = pack_denoter(@$, $4); }
    | "array" "of" type_name
        { EXTENSION(@2, "a dynamic or open array"); $$ = DENOTER(@$, DENOTER_OPEN, .element = $3); }
    | "array" "of" "const"
        { EXTENSION(@2, "a dynamic or open array"); $$ = DENOTER(@$, .kind = DENOTER_OPEN); }
    | "file"    { EXTENSION(@1, "an untyped file"); $$ = DENOTER(@$, .kind = DENOTER_FILE); }
    ;

bounds_list
    : bounds                            { SINGLE($$, $1); }
    | bounds_list ";" bounds            { $$ = $1; APPEND($$, $3); }
    ;

bounds
    : IDENTIFIER ".." IDENTIFIER ":" type_name
        {
            note_iso_feature(parser->compilation, "a conformant array");
            $$ = DENOTER(@$, DENOTER_CONFORMANT, .index = $5, .bounds = {$1, $3});
        }
    ;

/* Statements */

statements
    : statement                         { SINGLE($$, $1); }
    | statements ";" statement          { $$ = $1; APPEND($$, $3); }
    | statements ";" "else" statement
        { $$ = $1; mend_stray_else(parser, LIST_LAST(&$$), @2, @3, $4); }
    ;

statement
    : plain_statement
    | label ":" plain_statement         { $$ = $3; $$->label = $1; }
    | skip_to_statement statement       { $$ = $2; }
    ;

plain_statement
    : %empty                            { $$ = STATEMENT(@$, .kind = STATEMENT_EMPTY); }
    | target becomes expression
        { $$ = STATEMENT(@$, STATEMENT_ASSIGN, .assign = {$1, $3}); }
    | target UPDATE expression
        { $$ = STATEMENT(@$, STATEMENT_UPDATE, .assign = {$1, new_binary(parser, $1, $2, @2, $3)}); }
    | variable
        { if (!($$ = read_call_statement(parser, $1))) EXPECT(ONE(ASSIGN) | ONE(EQUAL) | SELECTORS); }
    | "goto" label                      { $$ = STATEMENT(@$, STATEMENT_GOTO, .target = $2); }
    | "begin" statements "end"          { $$ = new_compound(parser, @$, $2); }
    | if_header "then" statement
        { $$ = STATEMENT(@$, STATEMENT_IF, .conditional = {$1, $3, NULL}); }
    | if_header "then" statement "else" statement
        { $$ = STATEMENT(@$, STATEMENT_IF, .conditional = {$1, $3, $5}); }
    | case_header "of" case_arms optional_semicolon "end"
        { $$ = STATEMENT(@$, STATEMENT_CASE, .selection = {$1, $3, NULL}); }
    | case_header "of" case_arms optional_semicolon otherwise statements "end"
        { $$ = STATEMENT(@$, STATEMENT_CASE, .selection = {$1, $3, new_compound(parser, @6, $6)}); }
    | case_header "of" case_arms case_else "end"
        { $$ = STATEMENT(@$, STATEMENT_CASE, .selection = {$1, $3, new_compound(parser, @4, $4)}); }
    | while_header "do" statement       { $$ = STATEMENT(@$, STATEMENT_WHILE, .loop = {$1, $3}); }
    | "repeat" statements "until" expression
        { $$ = STATEMENT(@$, STATEMENT_REPEAT, .loop = {$4, new_compound(parser, @2, $2)}); }
    | "repeat" statements "until" skip_to_statement statement  { $$ = $5; }
    | for_header "do" statement         { $$ = $1; $$->span = @$; $$->count.body = $3; }
    | with_header "do" statement        { $$ = new_with(parser, @$, $1, $3); }
    ;

target
    : variable
        {
            if ($1->kind == EXPRESSION_CALL && !parser->compilation->dialect->has_extended_syntax)
                EXPECT(ONE(SEMICOLON) | ONE(END));
            $$ = $1;
        }
    ;

becomes
    : ":="
    | "="   { report_wrong_token(parser, @1, "'=' compares; an assignment takes ':='"); }
    ;

if_header
    : "if" expression                   { $$ = $2; }
    | "if" skip_to_then                 { $$ = NULL; }
    ;

case_header
    : "case" expression                 { $$ = $2; }
    | "case" skip_to_of                 { $$ = NULL; }
    ;

case_arms
    : case_arm                          { SINGLE($$, $1); }
    | case_arms ";" case_arm            { $$ = $1; APPEND($$, $3); }
    ;

case_arm
    : constants ":" statement           { $$ = (CaseArm){$1, $3}; }
    | skip_to_statement statement       { $$ = (CaseArm){.body = $2}; }
    ;

case_else
    : "else" { if (!accept_case_else(parser, (CaseArmList){0}, @1, @1)) YYABORT; } statements
        { $$ = $3; }
    | ";" "else" { if (!accept_case_else(parser, $<CaseArmList>0, @1, @2)) YYABORT; } statements
        { $$ = $4; }
    ;

otherwise
    : "otherwise"
        { refuse_liberty(parser->compilation, @1.start, "'otherwise' in a 'case' statement"); }
    ;

while_header
    : "while" expression                { $$ = $2; }
    | "while" skip_to_do                { $$ = NULL; }
    ;

for_header
    : "for" variable becomes expression direction expression
        { $$ = STATEMENT(@$, STATEMENT_FOR, .count = {$2, $4, $6, $5, NULL}); }
    | "for" variable "in" expression
        { EXTENSION(@3, "a 'for ... in' loop"); $$ = STATEMENT(@$, STATEMENT_FOR_IN, .count = {$2, $4}); }
    | "for" skip_to_do                  { $$ = STATEMENT(@$, .kind = STATEMENT_FOR); }
    ;

direction
    : "to"                              { $$ = false; }
    | "downto"                          { $$ = true; }
    ;

with_header
    : "with" variables                  { $$ = $2; }
    | "with" skip_to_do                 { EMPTY($$); }
    ;

variables
    : variable                          { SINGLE($$, $1); }
    | variables "," variable            { $$ = $1; APPEND($$, $3); }
    ;

/* Expressions. In ISO Pascal a sign applies to the whole term, so -a mod b is -(a mod b). */

expression
    : simple_expression
    | simple_expression relational_operator simple_expression
        { $$ = new_binary(parser, $1, $2, @2, $3); }
    ;

simple_expression
    : term
    | sign inner_term                               { $$ = new_signed(parser, @1, $1, $2); }
    | simple_expression adding_operator inner_term  { $$ = new_binary(parser, $1, $2, @2, $3); }
    ;

inner_term
    : term
    | inner_sign inner_term                         { $$ = new_signed(parser, @1, $1, $2); }
    ;

term
    : power
    | term multiplying_operator inner_power         { $$ = new_binary(parser, $1, $2, @2, $3); }
    ;

inner_power
    : power
    | inner_sign inner_power                        { $$ = new_signed(parser, @1, $1, $2); }
    ;

power
    : factor
    | power "**" factor                 { $$ = new_binary(parser, $1, OPERATOR_POWER, @2, $3); }
    | power "**" sign factor
        { $$ = new_binary(parser, $1, OPERATOR_POWER, @2, new_signed(parser, @3, $3, $4)); }
    ;

inner_sign
    : sign  { $$ = $1; refuse_liberty(parser->compilation, @1.start, "a sign after an operator"); }
    ;

factor
    : variable
    | INTEGER
    | REAL
    | STRING
    | "nil"                             { $$ = new_literal(parser, @$, &NIL_TYPE, (Constant){0}); }
    | "@" variable                      { $$ = new_unary(parser, @$, EXPRESSION_ADDRESS, $2); }
    | "[" "]"                           { $$ = new_members(parser, @$, EXPRESSION_SET, (SetMemberList){0}); }
    | "[" members "]"                   { $$ = new_members(parser, @$, EXPRESSION_SET, $2); }
    | STRING "[" subscripts "]"
        { EXTENSION(@2, "selecting from a value"); $$ = new_index(parser, @$, $1, $3); }
    | operand
    | "not" factor                      { $$ = new_unary(parser, @$, EXPRESSION_NOT, $2); }
    ;

/* A name alone may turn out to be a constant or a function, and a call to be a cast. */
variable
    : IDENTIFIER                        { $$ = new_name(parser, @$, $1); }
    | variable "[" subscripts "]"       { $$ = new_index(parser, @$, $1, $3); }
    | variable "." IDENTIFIER           { $$ = new_field(parser, @$, $1, $3); }
    | variable "^"                      { $$ = new_unary(parser, @$, EXPRESSION_DEREFERENCE, $1); }
    | variable "(" arguments ")"        { $$ = new_function_call(parser, @$, $1, $3); }
    | variable "(" ")"
        {
            EXTENSION(@3, "an empty pair of parentheses");
            $$ = new_function_call(parser, @$, $1, (ArgumentList){0});
        }
    | operand "^"
        {
            EXTENSION(@2, "following a pointer that is no variable");
            $$ = new_unary(parser, @$, EXPRESSION_DEREFERENCE, $1);
        }
    | operand "[" subscripts "]"
        { EXTENSION(@2, "selecting from a value"); $$ = new_index(parser, @$, $1, $3); }
    | operand "." IDENTIFIER
        { EXTENSION(@2, "selecting from a value"); $$ = new_field(parser, @$, $1, $3); }
    ;

operand
    : "(" expression ")"                { $$ = parenthesize(parser, @$, $2); }
    ;

subscripts
    : subscript                         { SINGLE($$, $1); }
    | subscripts "," subscript          { $$ = $1; APPEND($$, $3); }
    ;

subscript
    : expression
    | expression ".." expression    { EXTENSION(@2, "a slice"); $$ = new_range(parser, $1, $3); }
    ;

arguments
    : argument                          { SINGLE($$, $1); }
    | arguments "," argument            { $$ = $1; APPEND($$, $3); }
    ;

argument
    : expression                                { $$ = (Argument){$1, NULL, NULL}; }
    | expression ":" expression                 { $$ = (Argument){$1, $3, NULL}; }
    | expression ":" expression ":" expression  { $$ = (Argument){$1, $3, $5}; }
    ;

members
    : member                            { SINGLE($$, $1); }
    | members "," member                { $$ = $1; APPEND($$, $3); }
    ;

member
    : expression                        { $$ = (SetMember){$1, NULL}; }
    | expression ".." expression        { $$ = (SetMember){$1, $3}; }
    ;

sign
    : "+"       { $$ = EXPRESSION_PLUS; }
    | "-"       { $$ = EXPRESSION_NEGATE; }
    ;

relational_operator
    : "="       { $$ = OPERATOR_EQUAL; }
    | "<>"      { $$ = OPERATOR_NOT_EQUAL; }
    | "<"       { $$ = OPERATOR_LESS; }
    | "<="      { $$ = OPERATOR_LESS_EQUAL; }
    | ">"       { $$ = OPERATOR_GREATER; }
    | ">="      { $$ = OPERATOR_GREATER_EQUAL; }
    | "in"      { $$ = OPERATOR_IN; }
    ;

adding_operator
    : "+"       { $$ = OPERATOR_ADD; }
    | "-"       { $$ = OPERATOR_SUBTRACT; }
    | "or"      { $$ = OPERATOR_OR; }
    | "xor"     { $$ = OPERATOR_XOR; }
    ;

multiplying_operator
    : "*"       { $$ = OPERATOR_MULTIPLY; }
    | "/"       { $$ = OPERATOR_DIVIDE; }
    | "div"     { $$ = OPERATOR_DIV; }
    | "mod"     { $$ = OPERATOR_MOD; }
    | "and"     { $$ = OPERATOR_AND; }
    | "shl"     { $$ = OPERATOR_SHL; }
    | "shr"     { $$ = OPERATOR_SHR; }
    | "><"      { $$ = OPERATOR_EITHER; }
    ;

/* Recovery */

skip_to_statement   : error { RESUME_AT(TOKEN_NONE); } ;
skip_to_semicolon   : error { RESUME_AT(TOKEN_SEMICOLON); } ;
skip_to_parenthesis : error { RESUME_AT(TOKEN_RIGHT_PARENTHESIS); } ;
skip_to_end         : error { RESUME_AT(TOKEN_END); } ;
skip_to_then        : error { RESUME_AT(TOKEN_THEN); } ;
skip_to_do          : error { RESUME_AT(TOKEN_DO); } ;
skip_to_of          : error { RESUME_AT(TOKEN_OF); } ;

%%

_Static_assert(YYNTOKENS <= 8 * sizeof(TokenSet), "a TokenSet has a bit for each token");

const char *token_name(TokenKind kind)
{
    return yysymbol_name((yysymbol_kind_t)kind);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    TokenSet expected = 0;
    for (int i = 0; i < count; i++)
        expected |= (TokenSet)1 << kinds[i];
    explain_syntax_error(parser, expected);
    return 0;
}

/* Syntax errors go to the function above, so Bison calls this only when its stack is full. */
static void pascal_error(const Span *span, Parser *parser, const char *message)
{
    (void)message;
    refuse_nesting(parser->compilation, span->start);
}
