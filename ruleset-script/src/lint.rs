//! A slip that Rhai allows, and that would make another game of a script in silence.

use rhai::{AST, Expr, Position, ScriptFuncPayload, Stmt};

/// The first `end(..)` or `again(..)` that lacks its `return`, so that the step goes on past it.
pub fn dropped_result(ast: &AST) -> Option<Position> {
    ast.iter_fn_def().find_map(|function| {
        let ScriptFuncPayload::Statements(body) = &function.body;
        among(body.statements(), true)
    })
}

/// `is_last` if the value of these statements is the function's.
fn among(statements: &[Stmt], is_last: bool) -> Option<Position> {
    statements.iter().enumerate().find_map(|(place, statement)| {
        let is_last = is_last && place + 1 == statements.len();
        let dropped = |name: &str, at| (!is_last && matches!(name, "end" | "again")).then_some(at);
        let in_expression = |expression: &Expr| match expression {
            Expr::FnCall(call, at) => dropped(&call.name, *at),
            Expr::Stmt(block) => among(block.statements(), is_last),
            _ => None,
        };
        match statement {
            Stmt::FnCall(call, at) => dropped(&call.name, *at),
            Stmt::Expr(expression) => in_expression(expression),
            Stmt::Block(block) => among(block.statements(), is_last),
            Stmt::If(flow, _) => {
                [&flow.body, &flow.branch].iter().find_map(|it| among(it.statements(), is_last))
            }
            Stmt::Switch(switch, _) => {
                switch.1.expressions.iter().find_map(|it| in_expression(&it.rhs))
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => among(flow.body.statements(), false),
            Stmt::For(each, _) => among(each.2.body.statements(), false),
            _ => None,
        }
    })
}
