<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <context>
    <name>studio</name>
    <message>
      <source>Your work is safe.</source>
      <translation>你的内容已妥善保留。</translation>
    </message>
    <message>
      <source>Save your work now.</source>
      <translation>请立即保存。</translation>
    </message>
    <message>
      <source>Something went wrong in the studio ({error}). The details are in {log}.</source>
      <translation>程序出错了（{error}）。详情见 {log}。</translation>
    </message>
    <message>
      <source>Puzzle Studio is in your menu of applications.</source>
      <translation>Puzzle Studio 已在应用程序菜单中。</translation>
    </message>
    <message>
      <source>Add it again if you have moved its folder or unpacked a newer version.</source>
      <translation>如果移动过它的文件夹，或解压了新版本，请重新添加。</translation>
    </message>
    <message>
      <source>Add Puzzle Studio to your menu of applications?</source>
      <translation>把 Puzzle Studio 添加到应用程序菜单吗？</translation>
    </message>
    <message>
      <source>A double click will then open .puzzle files. You can undo this here.</source>
      <translation>之后双击即可打开 .puzzle 文件。可以随时在这里撤销。</translation>
    </message>
    <message>
      <source>Saving…</source>
      <translation>正在保存…</translation>
    </message>
    <message>
      <source>Add again</source>
      <translation>重新添加</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>cannot change {place}: {cause}</source>
      <translation>无法更改 {place}：{cause}</translation>
    </message>
    <message>
      <source>Added to the menu of applications</source>
      <translation>已添加到应用程序菜单</translation>
    </message>
    <message>
      <source>the desktop's settings</source>
      <translation>桌面设置</translation>
    </message>
    <message>
      <source>Removed from the menu of applications</source>
      <translation>已从应用程序菜单中移除</translation>
    </message>
    <message>
      <source>a double click may not open files, as {tool} did not run</source>
      <translation>{tool} 未能运行，双击可能无法打开文件</translation>
    </message>
    <message>
      <source>Puzzle Studio pack</source>
      <translation>Puzzle Studio 关卡包</translation>
    </message>
    <message>
      <source>the studio must first be installed with pip</source>
      <translation>请先用 pip 安装本程序</translation>
    </message>
    <message>
      <source>Qt and PySide6 are used under the GNU LGPL, version 3. The license texts, and where to get Qt's source, are in {folder}</source>
      <translation>Qt 和 PySide6 依照 GNU LGPL 第 3 版使用。许可证全文和 Qt 源代码的获取方式见 {folder}</translation>
    </message>
    <message>
      <source>Arrow keys</source>
      <translation>方向键</translation>
    </message>
    <message>
      <source>Move the cursor, or step through a replay</source>
      <translation>移动光标，或逐步查看回放</translation>
    </message>
    <message>
      <source>Space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>Use the tool at the cursor, or play and pause a replay</source>
      <translation>在光标处使用工具，或播放、暂停回放</translation>
    </message>
    <message>
      <source>Shift+Space</source>
      <translation>Shift+空格</translation>
    </message>
    <message>
      <source>Begin a stroke; Space ends it</source>
      <translation>开始一笔，再按空格结束</translation>
    </message>
    <message>
      <source>Previous or next paint</source>
      <translation>上一种或下一种颜料</translation>
    </message>
    <message>
      <source>Ctrl+wheel</source>
      <translation>Ctrl+滚轮</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Keyboard shortcuts</source>
      <translation>键盘快捷键</translation>
    </message>
    <message>
      <source>About Puzzle Studio</source>
      <translation>关于 Puzzle Studio</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Libraries</source>
      <translation>程序库</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>目录</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>使用手册（英文）</translation>
    </message>
    <message>
      <source>Design, solve and play Flood-it and Minesweeper.</source>
      <translation>设计、求解、畅玩 Flood-it 和扫雷。</translation>
    </message>
    <message>
      <source>Library</source>
      <translation>程序库</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>License</source>
      <translation>许可证</translation>
    </message>
    <message>
      <source>Board</source>
      <translation>盘面</translation>
    </message>
    <message>
      <source>Your data is in {folder}</source>
      <translation>你的数据保存在 {folder}</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Puzzle</source>
      <translation>谜题(&amp;P)</translation>
    </message>
    <message>
      <source>Pac&amp;k</source>
      <translation>关卡包(&amp;K)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>Solve</source>
      <translation>求解</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Close tab</source>
      <translation>关闭标签页</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Cut</source>
      <translation>剪切</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Copy the board's code</source>
      <translation>复制盘面分享码</translation>
    </message>
    <message>
      <source>Copy a link to Tatham's web version</source>
      <translation>复制 Tatham 网页版链接</translation>
    </message>
    <message>
      <source>Settings…</source>
      <translation>设置…</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Fit to the window</source>
      <translation>适应窗口</translation>
    </message>
    <message>
      <source>Tabs</source>
      <translation>标签页</translation>
    </message>
    <message>
      <source>Next tab</source>
      <translation>下一个标签页</translation>
    </message>
    <message>
      <source>Previous tab</source>
      <translation>上一个标签页</translation>
    </message>
    <message>
      <source>Close other tabs</source>
      <translation>关闭其他标签页</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新建</translation>
    </message>
    <message>
      <source>Open recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>分享</translation>
    </message>
    <message>
      <source>Mode</source>
      <translation>模式</translation>
    </message>
    <message>
      <source>Design</source>
      <translation>设计</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>游玩</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>统计</translation>
    </message>
    <message>
      <source>Add to the menu of applications…</source>
      <translation>添加到应用程序菜单…</translation>
    </message>
    <message>
      <source>No recent files</source>
      <translation>没有最近打开的文件</translation>
    </message>
    <message>
      <source>{size} pixels</source>
      <translation>{size} 像素</translation>
    </message>
    <message>
      <source>Another program has changed {names}. Your unsaved changes are still here.</source>
      <translation>其他程序更改了 {names}。你未保存的更改仍在这里。</translation>
    </message>
    <message>
      <source>Opening…</source>
      <translation>正在打开…</translation>
    </message>
    <message>
      <source>Its tab here has unsaved changes too. Which do you want to go on with?</source>
      <translation>它在这里的标签页也有未保存的更改。要继续使用哪一份？</translation>
    </message>
    <message>
      <source>Choose which to keep…</source>
      <translation>选择保留哪一份…</translation>
    </message>
    <message>
      <source>Keep my changes</source>
      <translation>保留我的更改</translation>
    </message>
    <message>
      <source>Discard mine and reload</source>
      <translation>放弃我的更改并重新载入</translation>
    </message>
    <message>
      <source>Open both</source>
      <translation>两份都打开</translation>
    </message>
    <message>
      <source>Pasted text</source>
      <translation>粘贴的文本</translation>
    </message>
    <message>
      <source>, </source>
      <translation>、</translation>
    </message>
    <message>
      <source>There is no board, code or picture to paste.</source>
      <translation>没有可粘贴的盘面、分享码或图片。</translation>
    </message>
    <message>
      <source>{name} has been changed by another program.</source>
      <translation>“{name}”已被其他程序修改。</translation>
    </message>
    <message>
      <source>Read another way…</source>
      <translation>换种方式读取…</translation>
    </message>
    <message>
      <source>Read as: {reading}.</source>
      <translation>读取方式：{reading}。</translation>
    </message>
    <message>
      <source>Next level</source>
      <translation>下一关</translation>
    </message>
    <message>
      <source>Previous level</source>
      <translation>上一关</translation>
    </message>
    <message>
      <source>Levels</source>
      <translation>关卡</translation>
    </message>
    <message>
      <source>Add level</source>
      <translation>添加关卡</translation>
    </message>
    <message>
      <source>Add level of a kind</source>
      <translation>添加指定类型的关卡</translation>
    </message>
    <message>
      <source>Paste as new level</source>
      <translation>粘贴为新关卡</translation>
    </message>
    <message>
      <source>Add levels from files…</source>
      <translation>从文件添加关卡…</translation>
    </message>
    <message>
      <source>Duplicate level</source>
      <translation>创建关卡副本</translation>
    </message>
    <message>
      <source>Delete level</source>
      <translation>删除关卡</translation>
    </message>
    <message>
      <source>Move level up</source>
      <translation>上移关卡</translation>
    </message>
    <message>
      <source>Move level down</source>
      <translation>下移关卡</translation>
    </message>
    <message>
      <source>Sort by par</source>
      <translation>按最优步数排序</translation>
    </message>
    <message>
      <source>Sort by difficulty</source>
      <translation>按难度排序</translation>
    </message>
    <message>
      <source>Solve all</source>
      <translation>全部求解</translation>
    </message>
    <message>
      <source>Pack details…</source>
      <translation>关卡包信息…</translation>
    </message>
    <message>
      <source>Overview…</source>
      <translation>总览…</translation>
    </message>
    <message>
      <source>Check before publishing…</source>
      <translation>发布前检查…</translation>
    </message>
    <message>
      <source>All levels have been looked at.</source>
      <translation>所有关卡均已处理。</translation>
    </message>
    <message>
      <source>Go to</source>
      <translation>转到</translation>
    </message>
    <message>
      <source>Duplicate levels</source>
      <translation>创建所选关卡的副本</translation>
    </message>
    <message>
      <source>Delete levels</source>
      <translation>删除所选关卡</translation>
    </message>
    <message>
      <source>Move levels up</source>
      <translation>上移所选关卡</translation>
    </message>
    <message>
      <source>Move levels down</source>
      <translation>下移所选关卡</translation>
    </message>
    <message>
      <source>Sorting…</source>
      <translation>正在排序…</translation>
    </message>
    <message>
      <source>The recorded game does not fit the changed board, and has been taken off it.</source>
      <translation>录下的对局与修改后的盘面不符，已从盘面上移除。</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Some tabs cannot be read now, and are kept for the next launch: {cause}</source>
      <translation>有些标签页暂时无法读取，已保留到下次启动：{cause}</translation>
    </message>
    <message>
      <source>Unsaved work cannot be kept safe: {cause}</source>
      <translation>无法暂存未保存的内容：{cause}</translation>
    </message>
    <message>
      <source>A tab could not be opened again: {cause}</source>
      <translation>有一个标签页未能恢复：{cause}</translation>
    </message>
    <message>
      <source>Your unsaved work is back.</source>
      <translation>已恢复未保存的内容。</translation>
    </message>
    <message>
      <source>its unsaved work is missing</source>
      <translation>未保存的内容已丢失</translation>
    </message>
    <message>
      <source>Unsaved work could not be read, and is kept as {path}</source>
      <translation>无法读取未保存的内容，已将其保留为 {path}</translation>
    </message>
    <message>
      <source>Changes that you keep for later are here again at the next launch.</source>
      <translation>暂存的更改会在下次启动时恢复。</translation>
    </message>
    <message>
      <source>The board's code is on the clipboard. Paste it into any Puzzle Studio.</source>
      <translation>分享码已复制到剪贴板，可粘贴到任何 Puzzle Studio 中。</translation>
    </message>
    <message>
      <source>Save as</source>
      <translation>另存为</translation>
    </message>
    <message>
      <source>Save the changes to {name}?</source>
      <translation>要保存对“{name}”的更改吗？</translation>
    </message>
    <message>
      <source>Save the changes to {n} files?</source>
      <translation>要保存对 {n} 个文件的更改吗？</translation>
    </message>
    <message>
      <source>The link is on the clipboard.</source>
      <translation>链接已复制到剪贴板。</translation>
    </message>
    <message>
      <source>Nothing was exported: the name {name} means "{meant}", but "{format}" was chosen.</source>
      <translation>未导出：文件名 {name} 表示“{meant}”，但所选格式是“{format}”。</translation>
    </message>
    <message>
      <source>Exporting…</source>
      <translation>正在导出…</translation>
    </message>
    <message>
      <source>Saving over it would lose those changes.</source>
      <translation>覆盖保存会丢失那些更改。</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Keep for later</source>
      <translation>暂存</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>The text is on the clipboard.</source>
      <translation>文本已复制到剪贴板。</translation>
    </message>
    <message>
      <source>Overwrite</source>
      <translation>覆盖</translation>
    </message>
    <message>
      <source>Saved {name}</source>
      <translation>已保存 {name}</translation>
    </message>
    <message>
      <source>Exported {name}</source>
      <translation>已导出 {name}</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>应用</translation>
    </message>
    <message>
      <source>General</source>
      <translation>常规</translation>
    </message>
    <message>
      <source>Drop or paste a file, a code, a screenshot, or a picture for a level.</source>
      <translation>可以拖入或粘贴文件、分享码、截图，或用来生成关卡的图片。</translation>
    </message>
    <message>
      <source>Open a file…</source>
      <translation>打开文件…</translation>
    </message>
    <message>
      <source>Recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Open files</source>
      <translation>已打开的文件</translation>
    </message>
    <message>
      <source>If you quit now, the latest changes are lost.</source>
      <translation>如果现在退出，最近的更改将会丢失。</translation>
    </message>
    <message>
      <source>Cells stay at {size} pixels. Ctrl+0 fits the board to the window again.</source>
      <translation>格子将保持 {size} 像素。按 Ctrl+0 可让盘面重新适应窗口。</translation>
    </message>
    <message>
      <source>Save elsewhere…</source>
      <translation>保存到别处…</translation>
    </message>
    <message>
      <source>Quit anyway</source>
      <translation>仍然退出</translation>
    </message>
    <message>
      <source>the file is in use by another program, or is protected</source>
      <translation>文件正被其他程序使用，或受到保护</translation>
    </message>
    <message>
      <source>cannot save {path}: {cause}</source>
      <translation>无法保存 {path}：{cause}</translation>
    </message>
    <message>
      <source>the file is read-only</source>
      <translation>文件为只读</translation>
    </message>
    <message>
      <source>it was written by a newer version</source>
      <translation>它由更新的版本写入</translation>
    </message>
    <message>
      <source>its sources changed while the studio was running</source>
      <translation>程序运行期间其源文件发生了变化</translation>
    </message>
    <message>
      <source>the solver could not be loaded; unpack the studio again ({reason})</source>
      <translation>无法加载求解器，请重新解压本程序（{reason}）</translation>
    </message>
    <message>
      <source>the solver could not be compiled ({reason})</source>
      <translation>无法编译求解器（{reason}）</translation>
    </message>
    <message>
      <source>{message}.</source>
      <translation>{message}。</translation>
    </message>
    <message>
      <source>the start, {cell}, is outside the {rows} × {cols} board</source>
      <translation>起点（{cell}）在 {rows} × {cols} 的盘面之外</translation>
    </message>
    <message>
      <source>Squares</source>
      <translation>正方形</translation>
    </message>
    <message>
      <source>{tiling} in columns</source>
      <translation>{tiling}（按列）</translation>
    </message>
    <message>
      <source>row {row}, column {column}</source>
      <translation>第 {row} 行第 {column} 列</translation>
    </message>
    <message>
      <source>a board has 1 to {most} rows and columns, not {rows} × {cols}</source>
      <translation>盘面的行数和列数须在 1 到 {most} 之间，不能是 {rows} × {cols}</translation>
    </message>
    <message>
      <source>Undecided</source>
      <translation>尚无定论</translation>
    </message>
    <message>
      <source>{n} move</source>
      <translation>{n} 步</translation>
    </message>
    <message>
      <source>{n} moves</source>
      <translation>{n} 步</translation>
    </message>
    <message>
      <source>Hexagons</source>
      <translation>六边形</translation>
    </message>
    <message>
      <source>Triangles</source>
      <translation>三角形</translation>
    </message>
    <message>
      <source>the line is not a JSON object</source>
      <translation>此行不是 JSON 对象</translation>
    </message>
    <message>
      <source>"rows" must be a list of strings</source>
      <translation>“rows”必须是字符串列表</translation>
    </message>
    <message>
      <source>"mines" must be a whole number from 0</source>
      <translation>“mines”必须是不小于 0 的整数</translation>
    </message>
    <message>
      <source>no board was found in the text</source>
      <translation>文本中没有找到盘面</translation>
    </message>
    <message>
      <source>the file holds no board</source>
      <translation>文件中没有盘面</translation>
    </message>
    <message>
      <source>byte {number}</source>
      <translation>第 {number} 字节</translation>
    </message>
    <message>
      <source>: </source>
      <translation>：</translation>
    </message>
    <message>
      <source>line {number}</source>
      <translation>文本第 {number} 行</translation>
    </message>
    <message>
      <source>this is a link to {site}, and not one that the studio can read a board from</source>
      <translation>这是指向 {site} 的链接，无法从中读取盘面</translation>
    </message>
    <message>
      <source>{count} cells do not make a board of {rows} rows and {cols} columns</source>
      <translation>{count} 个格子无法组成 {rows} 行 {cols} 列的盘面</translation>
    </message>
    <message>
      <source>this is XML or HTML, from which no board is read</source>
      <translation>这是 XML 或 HTML，无法从中读取盘面</translation>
    </message>
    <message>
      <source>this tiling indents the second row, not the first; put a row of _ above it</source>
      <translation>这种格子形状缩进的是第二行而不是第一行；请在上方加一行 _</translation>
    </message>
    <message>
      <source>the cells are too many different words to be a board</source>
      <translation>格子里不同的词太多，不是盘面</translation>
    </message>
    <message>
      <source>{name} lists the places of cells, and only grids are read from lists</source>
      <translation>{name} 列出的是格子的位置，而列表只能按网格读取</translation>
    </message>
    <message>
      <source>{text} stands between the rows</source>
      <translation>行与行之间多出了 {text}</translation>
    </message>
    <message>
      <source>The pairs were read as the rows of a grid, and not as places of cells.</source>
      <translation>这些数对已读作网格的各行，而不是格子的坐标。</translation>
    </message>
    <message>
      <source>the file ends before the bracket of line {number} is closed</source>
      <translation>文本第 {number} 行的括号到文件结束仍未闭合</translation>
    </message>
    <message>
      <source>the lists are nested too deeply</source>
      <translation>列表嵌套过深</translation>
    </message>
    <message>
      <source>the list is too long for any board</source>
      <translation>列表太长，超出了盘面的最大尺寸</translation>
    </message>
    <message>
      <source>Open cells are not read from lists; a .puzzle file keeps them.</source>
      <translation>列表中已翻开的格子不会被读取；.puzzle 文件可以保留它们。</translation>
    </message>
    <message>
      <source>{text} closes no bracket</source>
      <translation>{text} 没有对应的左括号</translation>
    </message>
    <message>
      <source>this row does not fit a board of {rows} rows and {cols} columns</source>
      <translation>此行与 {rows} 行 {cols} 列的盘面不符</translation>
    </message>
    <message>
      <source>The last board, on line {number}, is smaller than all the others: it may be cut off.</source>
      <translation>最后一个盘面（第 {number} 行）比其他的都小：可能不完整。</translation>
    </message>
    <message>
      <source>the file ends after {found} of the board's {rows} rows</source>
      <translation>盘面应有 {rows} 行，文件在 {found} 行后就结束了</translation>
    </message>
    <message>
      <source>{count} boards parted by blank lines</source>
      <translation>以空行分隔的 {count} 个盘面</translation>
    </message>
    <message>
      <source>one {rows} × {cols} grid</source>
      <translation>一个 {rows} × {cols} 的网格</translation>
    </message>
    <message>
      <source>the header gives no number for {key}</source>
      <translation>文件头未给出 {key} 的数值</translation>
    </message>
    <message>
      <source>expected the number of boards, not {text}</source>
      <translation>此处应为盘面的数量，而不是 {text}</translation>
    </message>
    <message>
      <source>the file ends after {found} of its {count} boards</source>
      <translation>文件应有 {count} 个盘面，但在 {found} 个之后就结束了</translation>
    </message>
    <message>
      <source>{text} follows the end of the board</source>
      <translation>盘面结束后多出了 {text}</translation>
    </message>
    <message>
      <source>Line {number} has only spaces, and was not taken as a row.</source>
      <translation>第 {number} 行只有空格，未当作盘面的一行。</translation>
    </message>
    <message>
      <source>expected a board's size, not {text}</source>
      <translation>应为盘面大小，而不是 {text}</translation>
    </message>
    <message>
      <source>expected a size and cells, as in 3x2_121332</source>
      <translation>此处应为尺寸和格子，例如 3x2_121332</translation>
    </message>
    <message>
      <source>The first number of the size was taken as the width.</source>
      <translation>尺寸中的第一个数被视为宽度。</translation>
    </message>
    <message>
      <source>Line {number}, {text}, was taken as text and not as a part of a board.</source>
      <translation>已将文本第 {number} 行（{text}）视为普通文字，而非盘面的一部分。</translation>
    </message>
    <message>
      <source>a board has at most {most} rows</source>
      <translation>盘面最多有 {most} 行</translation>
    </message>
    <message>
      <source>row {row} has {n} cell, but row {other} has {width}</source>
      <translation>第 {row} 行有 {n} 格，而第 {other} 行有 {width} 格</translation>
    </message>
    <message>
      <source>row {row} has {n} cells, but row {other} has {width}</source>
      <translation>第 {row} 行有 {n} 格，而第 {other} 行有 {width} 格</translation>
    </message>
    <message>
      <source>{cell} is empty; write _ for a hole, or . for a covered cell</source>
      <translation>{cell}为空；空洞请写作 _，未翻开的格子请写作 .</translation>
    </message>
    <message>
      <source>the line cannot be split into cells</source>
      <translation>无法将此行拆分为格子</translation>
    </message>
    <message>
      <source>the file is empty</source>
      <translation>文件为空</translation>
    </message>
    <message>
      <source>{text} after the code was left out.</source>
      <translation>已略去代码后面的 {text}。</translation>
    </message>
    <message>
      <source>{text} is not a game code</source>
      <translation>{text} 不是游戏代码</translation>
    </message>
    <message>
      <source>Line {number}, {text}, looks like text, but was taken as a row.</source>
      <translation>第 {number} 行（{text}）看起来像文字，但被当作盘面的一行。</translation>
    </message>
    <message>
      <source>Each {sign} was taken as a separator.</source>
      <translation>每个 {sign} 都被当作分隔符。</translation>
    </message>
    <message>
      <source>Line {number} was taken as the size.</source>
      <translation>已将文本第 {number} 行视为盘面大小。</translation>
    </message>
    <message>
      <source>a grid and text</source>
      <translation>网格和文字</translation>
    </message>
    <message>
      <source>every line as a row</source>
      <translation>每行文本都是盘面的一行</translation>
    </message>
    <message>
      <source>Short and empty lines were filled with spaces, to the longest.</source>
      <translation>较短的行和空行已用空格补齐到最长的一行。</translation>
    </message>
    <message>
      <source>The labels of the rows and columns were left out.</source>
      <translation>已略去行号和列号。</translation>
    </message>
    <message>
      <source>The labels of the rows were left out.</source>
      <translation>已略去行号。</translation>
    </message>
    <message>
      <source>{count:,} bytes once unpacked</source>
      <translation>{count:,} 字节（解压后）</translation>
    </message>
    <message>
      <source>{count:,} puzzles</source>
      <translation>{count:,} 个谜题</translation>
    </message>
    <message>
      <source>{count:,} cells</source>
      <translation>{count:,} 个格子</translation>
    </message>
    <message>
      <source>{count:,} moves</source>
      <translation>{count:,} 步</translation>
    </message>
    <message>
      <source>{count:,} events</source>
      <translation>{count:,} 个事件</translation>
    </message>
    <message>
      <source>the replay is too long: a game may have at most {most:,} events</source>
      <translation>录像太长：一局游戏最多有 {most:,} 个事件</translation>
    </message>
    <message>
      <source>a file may hold at most {most:,} lines of text, and {more} for each board</source>
      <translation>文件最多可含 {most:,} 行文字，每个盘面可再加 {more} 行</translation>
    </message>
    <message>
      <source>a file may hold at most {amount}</source>
      <translation>一个文件最多容纳 {amount}</translation>
    </message>
    <message>
      <source>a file may hold at most {most} MB</source>
      <translation>文件不能超过 {most} MB</translation>
    </message>
    <message>
      <source>a game may have at most {most:,} moves</source>
      <translation>一局游戏最多有 {most:,} 步</translation>
    </message>
    <message>
      <source>a file of {size:,} bytes may hold at most {amount}</source>
      <translation>{size:,} 字节的文件最多容纳 {amount}</translation>
    </message>
    <message>
      <source>row {row} is not as long as the first row</source>
      <translation>第 {row} 行与第一行长度不同</translation>
    </message>
    <message>
      <source>{label} at {cell} is not one of {marks}</source>
      <translation>{cell}的 {label} 不是 {marks} 之一</translation>
    </message>
    <message>
      <source>"game" must be one of {names}, not {text}</source>
      <translation>"game" 必须是 {names} 之一，而不是 {text}</translation>
    </message>
    <message>
      <source>a newer Puzzle Studio saved this file in format version {version}, and this one reads up to version {known}; update the studio to open it</source>
      <translation>此文件由较新的 Puzzle Studio 保存，格式版本为 {version}，而本程序最高支持版本 {known}；请更新后再打开</translation>
    </message>
    <message>
      <source>The tiling {name} is unknown, so the board was read as squares.</source>
      <translation>无法识别格子形状 {name}，盘面已按方格读取。</translation>
    </message>
    <message>
      <source>the JSON is broken at {text}</source>
      <translation>JSON 在 {text} 处有误</translation>
    </message>
    <message>
      <source>expected an object in braces</source>
      <translation>应为花括号括起的对象</translation>
    </message>
    <message>
      <source>a puzzle may hold at most {most:,} events, or as many lists of other data</source>
      <translation>一个谜题最多容纳 {most:,} 个事件，或同样数量的其他数据列表</translation>
    </message>
    <message>
      <source>this is not a Puzzle Studio file</source>
      <translation>这不是 Puzzle Studio 文件</translation>
    </message>
    <message>
      <source>"version" must be a whole number from 1</source>
      <translation>“version”必须是不小于 1 的整数</translation>
    </message>
    <message>
      <source>the list "puzzles" is missing</source>
      <translation>缺少“puzzles”列表</translation>
    </message>
    <message>
      <source>"tiling" belongs in each puzzle, and was not read from the pack.</source>
      <translation>"tiling" 应写在每个谜题里，关卡包上的这一项未被读取。</translation>
    </message>
    <message>
      <source>the file is cut off</source>
      <translation>文件不完整</translation>
    </message>
    <message>
      <source>a .puzzle file must be saved as UTF-8</source>
      <translation>.puzzle 文件必须以 UTF-8 编码保存</translation>
    </message>
    <message>
      <source>puzzle {number}: {cause}</source>
      <translation>第 {number} 个谜题：{cause}</translation>
    </message>
    <message>
      <source>the picture is damaged or cut off</source>
      <translation>图片已损坏或不完整</translation>
    </message>
    <message>
      <source>the memory ran out while the picture was read</source>
      <translation>读取图片时内存不足</translation>
    </message>
    <message>
      <source>this kind of picture cannot be read; save it as PNG or JPEG</source>
      <translation>无法读取这种图片，请另存为 PNG 或 JPEG</translation>
    </message>
    <message>
      <source>the picture shows Minesweeper, which can be read only on squares</source>
      <translation>图片中是扫雷，而扫雷图片只有方格盘面才能读取</translation>
    </message>
    <message>
      <source>the picture has more than {most} megapixels</source>
      <translation>图片超过 {most} 百万像素</translation>
    </message>
    <message>
      <source>this part of the picture is all transparent</source>
      <translation>图片的这一部分完全透明</translation>
    </message>
    <message>
      <source>{n} cell is doubtful: {cells}</source>
      <translation>有 {n} 格存疑：{cells}</translation>
    </message>
    <message>
      <source>{n} cells are doubtful: {cells}</source>
      <translation>有 {n} 格存疑：{cells}</translation>
    </message>
    <message>
      <source>no board was found in the picture</source>
      <translation>图片中没有找到盘面</translation>
    </message>
    <message>
      <source>the board's edge is doubtful: it may have other rows or columns</source>
      <translation>盘面的边界存疑：行数或列数可能有出入</translation>
    </message>
    <message>
      <source>; </source>
      <translation>、</translation>
    </message>
    <message>
      <source>no {game} board was found in the picture</source>
      <translation>图片中没有找到{game}盘面</translation>
    </message>
    <message>
      <source>Left out of play, since the page cannot play this kind.</source>
      <translation>网页不支持这种谜题，因此不能玩。</translation>
    </message>
    <message>
      <source>Checked only in Design, so as not to give this board away.</source>
      <translation>为免泄露此盘面，仅在设计模式中检查。</translation>
    </message>
    <message>
      <source>This level has no title.</source>
      <translation>此关没有标题。</translation>
    </message>
    <message>
      <source>Renumber</source>
      <translation>重新编号</translation>
    </message>
    <message>
      <source>The title names another place in the pack.</source>
      <translation>标题中的编号与它在关卡包中的位置不符。</translation>
    </message>
    <message>
      <source>This board repeats level {number}.</source>
      <translation>此盘面与第 {number} 关重复。</translation>
    </message>
    <message>
      <source>{levels} cannot be solved on paper: its numbers allow several solutions.</source>
      <translation>{levels}无法在纸上解出：它的数字允许多个解。</translation>
    </message>
    <message>
      <source>{levels} cannot be solved on paper: their numbers allow several solutions.</source>
      <translation>{levels}无法在纸上解出：它们的数字允许多个解。</translation>
    </message>
    <message>
      <source>This board cannot be solved on paper: its numbers allow several solutions.</source>
      <translation>这个盘面无法在纸上解出：它的数字允许多个解。</translation>
    </message>
    <message>
      <source>Likewise, with other figures.</source>
      <translation>情况类似，数字不同。</translation>
    </message>
    <message>
      <source>Levels {numbers} and {more} more</source>
      <translation>第 {numbers} 关及另外 {more} 关</translation>
    </message>
    <message>
      <source>{levels}: {remark}</source>
      <translation>{levels}：{remark}</translation>
    </message>
    <message>
      <source>Levels {numbers}</source>
      <translation>第 {numbers} 关</translation>
    </message>
    <message>
      <source>Level {n}</source>
      <translation>第 {n} 关</translation>
    </message>
    <message>
      <source>the file holds {found}, not {wanted}</source>
      <translation>文件内容是{found}，不是{wanted}</translation>
    </message>
    <message>
      <source>{game} has no target color</source>
      <translation>{game}没有目标颜色</translation>
    </message>
    <message>
      <source>The solution stored with puzzle {number} does not flood its board, and was dropped.</source>
      <translation>第 {number} 个谜题附带的解法不能染满盘面，已丢弃。</translation>
    </message>
    <message>
      <source>The puzzles of the other game were left out.</source>
      <translation>已忽略另一种游戏的谜题。</translation>
    </message>
    <message>
      <source>Read as {meaning}.</source>
      <translation>已读作{meaning}。</translation>
    </message>
    <message>
      <source>no format is called {name}</source>
      <translation>没有名为 {name} 的格式</translation>
    </message>
    <message>
      <source>Moves that were made on another tiling were left out.</source>
      <translation>在其他格子形状上走的步已略去。</translation>
    </message>
    <message>
      <source>puzzle {number}</source>
      <translation>第 {number} 个谜题</translation>
    </message>
    <message>
      <source>Puzzle Studio file</source>
      <translation>Puzzle Studio 文件</translation>
    </message>
    <message>
      <source>Playable web page</source>
      <translation>可游玩的网页</translation>
    </message>
    <message>
      <source>Plain grid</source>
      <translation>纯文本网格</translation>
    </message>
    <message>
      <source>Comma-separated grid</source>
      <translation>逗号分隔的网格</translation>
    </message>
    <message>
      <source>Share code</source>
      <translation>分享码</translation>
    </message>
    <message>
      <source>Tatham game ID</source>
      <translation>Tatham 游戏 ID</translation>
    </message>
    <message>
      <source>Tatham saved game</source>
      <translation>Tatham 存档</translation>
    </message>
    <message>
      <source>Plain grid without titles</source>
      <translation>纯文本网格（无标题）</translation>
    </message>
    <message>
      <source>One plain grid across blank lines</source>
      <translation>跨空行的单个纯文本网格</translation>
    </message>
    <message>
      <source>Excel workbook</source>
      <translation>Excel 工作簿</translation>
    </message>
    <message>
      <source>Nested lists</source>
      <translation>嵌套列表</translation>
    </message>
    <message>
      <source>Counted contest cases</source>
      <translation>带用例数的竞赛输入</translation>
    </message>
    <message>
      <source>Size and cells in one word</source>
      <translation>尺寸和格子连写</translation>
    </message>
    <message>
      <source>Picture of a board</source>
      <translation>盘面图片</translation>
    </message>
    <message>
      <source>Picture</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Vector picture</source>
      <translation>矢量图</translation>
    </message>
    <message>
      <source>Animated replay</source>
      <translation>回放动画</translation>
    </message>
    <message>
      <source>Printable pack with solutions</source>
      <translation>可打印的关卡包（含答案）</translation>
    </message>
    <message>
      <source>the share code is damaged or cut off</source>
      <translation>分享码已损坏或不完整</translation>
    </message>
    <message>
      <source>a newer Puzzle Studio made this code; update the studio to open it</source>
      <translation>此分享码由较新的 Puzzle Studio 生成，请更新后再打开</translation>
    </message>
    <message>
      <source>the tiling must be one of {names}, not {text}</source>
      <translation>格子形状必须是 {names} 之一，而不是 {text}</translation>
    </message>
    <message>
      <source>this is not a format that the studio knows</source>
      <translation>无法识别这种格式</translation>
    </message>
    <message>
      <source>The mark before each line was left out.</source>
      <translation>已略去每行开头的标记。</translation>
    </message>
    <message>
      <source>R has wrapped the matrix; print it after options(width = 2000)</source>
      <translation>R 把矩阵折行了；请先运行 options(width = 2000) 再打印</translation>
    </message>
    <message>
      <source>Each {sign} was taken as the end of a row.</source>
      <translation>每个 {sign} 被当作一行的结束。</translation>
    </message>
    <message>
      <source>the line is too long for any board</source>
      <translation>此行太长，超出了盘面的最大尺寸</translation>
    </message>
    <message>
      <source>Further notes are left out.</source>
      <translation>其余说明已略去。</translation>
    </message>
    <message>
      <source>{text} before the first row was left out.</source>
      <translation>已略去第一行之前的 {text}。</translation>
    </message>
    <message>
      <source>The start cell is not kept.</source>
      <translation>不保留起点。</translation>
    </message>
    <message>
      <source>Holes are not kept: they take the start cell's color.</source>
      <translation>不保留空洞：空洞会变成起点的颜色。</translation>
    </message>
    <message>
      <source>Titles are not kept.</source>
      <translation>不保留标题。</translation>
    </message>
    <message>
      <source>Notes are not kept.</source>
      <translation>不保留备注。</translation>
    </message>
    <message>
      <source>Keys that other programs added to the file are not kept.</source>
      <translation>不保留其他程序添加到文件中的字段。</translation>
    </message>
    <message>
      <source>The names of the colors are not kept.</source>
      <translation>不保留颜色名称。</translation>
    </message>
    <message>
      <source>The palette is not kept.</source>
      <translation>不保留调色板。</translation>
    </message>
    <message>
      <source>Locked cells are no longer locked.</source>
      <translation>锁定的格子将不再锁定。</translation>
    </message>
    <message>
      <source>The stored solution is not kept.</source>
      <translation>不保留已存的解法。</translation>
    </message>
    <message>
      <source>The move limit is not kept.</source>
      <translation>不保留步数上限。</translation>
    </message>
    <message>
      <source>The moves played so far are not kept.</source>
      <translation>不保留已走的步骤。</translation>
    </message>
    <message>
      <source>Cells that are open from the start become covered.</source>
      <translation>开局即翻开的格子将变为未翻开。</translation>
    </message>
    <message>
      <source>A pencil puzzle becomes an ordinary Minesweeper board.</source>
      <translation>纸笔谜题会变成普通的扫雷盘面。</translation>
    </message>
    <message>
      <source>The recorded game is not kept.</source>
      <translation>不保留录像。</translation>
    </message>
    <message>
      <source>The number of mines is not kept.</source>
      <translation>不保留雷数。</translation>
    </message>
    <message>
      <source>The rules are not kept: the board is read back as an ordinary one.</source>
      <translation>不保留规则：再次读取时会成为普通盘面。</translation>
    </message>
    <message>
      <source>"{field}" does not hold a valid value</source>
      <translation>“{field}”的值无效</translation>
    </message>
    <message>
      <source>Tatham's game takes no board of fewer than {least} cells</source>
      <translation>Tatham 的游戏不接受少于 {least} 格的盘面</translation>
    </message>
    <message>
      <source>Tatham's Mines takes no board of fewer than 10 cells, or 9 in older versions.</source>
      <translation>Tatham 的扫雷不接受少于 10 格的盘面（旧版本为 9 格）。</translation>
    </message>
    <message>
      <source>the ID is cut off, or is not one of Tatham's Flood or Mines</source>
      <translation>ID 不完整，或不属于 Tatham 的 Flood 或 Mines</translation>
    </message>
    <message>
      <source>this is a game of {game}, not of Flood or Mines</source>
      <translation>这是 {game} 游戏，不是 Flood 或 Mines</translation>
    </message>
    <message>
      <source>The board was read, but not the moves made on it.</source>
      <translation>已读取盘面，但未读取其中的操作记录。</translation>
    </message>
    <message>
      <source>this Tatham ID gives only a seed or settings, and no cells; copy the game ID, which has a colon, from Game &gt; Specific</source>
      <translation>此 Tatham ID 只有种子或设置，没有格子内容；请从 Game &gt; Specific 复制带冒号的游戏 ID</translation>
    </message>
    <message>
      <source>the list of moves is damaged or cut off</source>
      <translation>走法列表已损坏或不完整</translation>
    </message>
    <message>
      <source>the record is damaged or cut off</source>
      <translation>记录已损坏或不完整</translation>
    </message>
    <message>
      <source>the replay is too long</source>
      <translation>录像太长</translation>
    </message>
    <message>
      <source>the record {key} is missing</source>
      <translation>缺少记录 {key}</translation>
    </message>
    <message>
      <source>positions and boards with cut-off cells leave the page nothing to play</source>
      <translation>只有局面或有格子被隔断的盘面，网页没有可玩的关卡</translation>
    </message>
    <message>
      <source>Puzzles</source>
      <translation>谜题</translation>
    </message>
    <message>
      <source>this is not a page that Puzzle Studio exported</source>
      <translation>这不是 Puzzle Studio 导出的网页</translation>
    </message>
    <message>
      <source>en</source>
      <translation>zh-CN</translation>
    </message>
    <message>
      <source>This game needs JavaScript, which cannot run here.</source>
      <translation>这个游戏需要 JavaScript，但它在这里无法运行。</translation>
    </message>
    <message>
      <source>Open it in a browser. On an iPhone, use a link, not the file.</source>
      <translation>请用浏览器打开。在 iPhone 上请使用链接，而不是文件。</translation>
    </message>
    <message>
      <source>by {author}</source>
      <translation>作者：{author}</translation>
    </message>
    <message>
      <source>Continue</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>{n} of {total} solved</source>
      <translation>已完成 {n} / {total} 关</translation>
    </message>
    <message>
      <source>{n} of 3 stars</source>
      <translation>{n} 颗星，共 3 颗</translation>
    </message>
    <message>
      <source>This browser does not let the page keep your progress.</source>
      <translation>此浏览器不允许网页保存你的进度。</translation>
    </message>
    <message>
      <source>Your progress is kept in this browser only.</source>
      <translation>进度只保存在这个浏览器中。</translation>
    </message>
    <message>
      <source>Under way</source>
      <translation>进行中</translation>
    </message>
    <message>
      <source>There is no level {n} to play here.</source>
      <translation>这里没有可玩的第 {n} 关。</translation>
    </message>
    <message>
      <source>Made with Puzzle Studio.</source>
      <translation>由 Puzzle Studio 制作。</translation>
    </message>
    <message>
      <source>All levels</source>
      <translation>所有关卡</translation>
    </message>
    <message>
      <source>Restart</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Undo brings your game back.</source>
      <translation>撤销可找回刚才的对局。</translation>
    </message>
    <message>
      <source>How to play</source>
      <translation>玩法</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>再试一次</translation>
    </message>
    <message>
      <source>Par {n}</source>
      <translation>最优 {n}</translation>
    </message>
    <message>
      <source>Best known {n}</source>
      <translation>已知最佳 {n}</translation>
    </message>
    <message>
      <source>at most {n}</source>
      <translation>至多 {n} 步</translation>
    </message>
    <message>
      <source>Your best</source>
      <translation>个人最佳</translation>
    </message>
    <message>
      <source>Limit {n}</source>
      <translation>上限 {n}</translation>
    </message>
    <message>
      <source>color {symbol}</source>
      <translation>颜色 {symbol}</translation>
    </message>
    <message>
      <source>Symbols</source>
      <translation>符号</translation>
    </message>
    <message>
      <source>Solution</source>
      <translation>解法</translation>
    </message>
    <message>
      <source>Move {step} of {total}</source>
      <translation>第 {step} / {total} 步</translation>
    </message>
    <message>
      <source>Previous move</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Next move</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>Play or pause</source>
      <translation>播放或暂停</translation>
    </message>
    <message>
      <source>Back to my game</source>
      <translation>回到我的对局</translation>
    </message>
    <message>
      <source>No shorter solution exists. Dots mark the next move.</source>
      <translation>没有更短的解法。圆点标出下一步。</translation>
    </message>
    <message>
      <source>A shorter solution may exist. Dots mark the next move.</source>
      <translation>可能还有更短的解法。圆点标出下一步。</translation>
    </message>
    <message>
      <source>with the solution</source>
      <translation>看过解法</translation>
    </message>
    <message>
      <source>Once you watch the solution, a win earns one star for a day.</source>
      <translation>看过解法后，一天之内过关只得一颗星。</translation>
    </message>
    <message>
      <source>Flooded! More stars take a game without the solution.</source>
      <translation>染满了！不看解法才能得到更多星。</translation>
    </message>
    <message>
      <source>Choose colors to spread from the ring, until the board is one color.</source>
      <translation>选择颜色，从圆环处向外扩散，直到整个盘面变成一种颜色。</translation>
    </message>
    <message>
      <source>The area at the ring takes the color that you play, and so grows.</source>
      <translation>圆环所在的区域会变成你选的颜色，从而不断扩大。</translation>
    </message>
    <message>
      <source>Choose a color, and then an area to flood with it.</source>
      <translation>先选一种颜色，再选要染色的区域。</translation>
    </message>
    <message>
      <source>Make the board one color. Each move gives any one area a new color.</source>
      <translation>把盘面变成同一种颜色。每一步可以给任意一个区域换色。</translation>
    </message>
    <message>
      <source>A color's key chooses it. Arrows move, Space floods, and U undoes.</source>
      <translation>按颜色对应的键选色。方向键移动，空格染色，U 撤销。</translation>
    </message>
    <message>
      <source>End in</source>
      <translation>目标色</translation>
    </message>
    <message>
      <source>A color's key plays it. U undoes, and F2 restarts.</source>
      <translation>按颜色对应的键走一步。U 撤销，F2 重新开始。</translation>
    </message>
    <message>
      <source>Out of moves. Undo, or restart.</source>
      <translation>步数用完了。请撤销或重新开始。</translation>
    </message>
    <message>
      <source>This board cannot be flooded within its move limit.</source>
      <translation>此盘面无法在步数上限内染满。</translation>
    </message>
    <message>
      <source>Play on</source>
      <translation>继续玩</translation>
    </message>
    <message>
      <source>Flooded!</source>
      <translation>染满了！</translation>
    </message>
    <message>
      <source>Flooded in par! No shorter solution exists.</source>
      <translation>以最优步数染满！没有更短的解法了。</translation>
    </message>
    <message>
      <source>Mines left: {n}</source>
      <translation>剩余雷数：{n}</translation>
    </message>
    <message>
      <source>Flag mode</source>
      <translation>插旗模式</translation>
    </message>
    <message>
      <source>covered</source>
      <translation>未翻开</translation>
    </message>
    <message>
      <source>flag</source>
      <translation>旗</translation>
    </message>
    <message>
      <source>wrong flag</source>
      <translation>插错的旗</translation>
    </message>
    <message>
      <source>mine</source>
      <translation>雷</translation>
    </message>
    <message>
      <source>safe</source>
      <translation>安全</translation>
    </message>
    <message>
      <source>start</source>
      <translation>起点</translation>
    </message>
    <message>
      <source>Open every cell that is not a mine. Begin at the green cross.</source>
      <translation>翻开所有不是雷的格子。从绿色叉号开始。</translation>
    </message>
    <message>
      <source>Open every cell that is not a mine. A number counts the mines that touch it. Once it has all its flags, tap or click it to open the rest.</source>
      <translation>翻开所有不是雷的格子。数字表示与它相邻的雷数。数字周围的旗插满后，点它可翻开其余格子。</translation>
    </message>
    <message>
      <source>Click to open, right-click to flag.</source>
      <translation>单击翻开，右键插旗。</translation>
    </message>
    <message>
      <source>Flag mode: click to flag.</source>
      <translation>插旗模式：单击插旗。</translation>
    </message>
    <message>
      <source>Tap to open, hold to flag.</source>
      <translation>轻点翻开，长按插旗。</translation>
    </message>
    <message>
      <source>Flag mode: tap to flag, hold to open.</source>
      <translation>插旗模式：轻点插旗，长按翻开。</translation>
    </message>
    <message>
      <source>Arrows move, Space is a click, F flags, and U undoes.</source>
      <translation>方向键移动，空格相当于单击，F 插旗，U 撤销。</translation>
    </message>
    <message>
      <source>Each hint, and each mine that you hit, costs a star.</source>
      <translation>每用一次提示或踩一颗雷，扣一颗星。</translation>
    </message>
    <message>
      <source>Each mine that you hit costs a star.</source>
      <translation>每踩一颗雷，扣一颗星。</translation>
    </message>
    <message>
      <source>That was a mine. Undo and go on, or try again for three stars.</source>
      <translation>踩到雷了。可以撤销后继续，或重来争取三颗星。</translation>
    </message>
    <message>
      <source>Solved with no mistake and no help!</source>
      <translation>过关！没有失误，也没用提示。</translation>
    </message>
    <message>
      <source>Solved! For three stars, use no help and make no mistake.</source>
      <translation>完成！不用帮助且不出错可得三颗星。</translation>
    </message>
    <message>
      <source>A red number does not fit the marks around it.</source>
      <translation>红色的数字与周围的标记不符。</translation>
    </message>
    <message>
      <source>There are more flags than mines.</source>
      <translation>旗比雷多。</translation>
    </message>
    <message>
      <source>Pencil puzzle</source>
      <translation>纸笔谜题</translation>
    </message>
    <message>
      <source>Flag every mine. A number counts the mines that touch it.</source>
      <translation>给每颗雷插旗。数字表示与它相邻的雷数。</translation>
    </message>
    <message>
      <source>Right-click to flag, click to mark a cell safe.</source>
      <translation>右键插旗，单击标为安全。</translation>
    </message>
    <message>
      <source>Hold to flag, tap to mark a cell safe.</source>
      <translation>长按插旗，轻点标为安全。</translation>
    </message>
    <message>
      <source>Flag mode: tap to flag, hold to mark a cell safe.</source>
      <translation>插旗模式：轻点插旗，长按标为安全。</translation>
    </message>
    <message>
      <source>Each hint costs a star.</source>
      <translation>每用一次提示，扣一颗星。</translation>
    </message>
    <message>
      <source>Solving it earns three stars.</source>
      <translation>解出即得三颗星。</translation>
    </message>
    <message>
      <source>Every cell is marked, but there are more mines than flags.</source>
      <translation>所有格子都已标记，但雷比旗多。</translation>
    </message>
    <message>
      <source>Hint</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>The cell with the check mark is safe.</source>
      <translation>打勾的格子是安全的。</translation>
    </message>
    <message>
      <source>The flag in the green ring is wrong.</source>
      <translation>绿圈里的旗插错了。</translation>
    </message>
    <message>
      <source>The cell in the red ring is a mine.</source>
      <translation>红圈里的格子是雷。</translation>
    </message>
    <message>
      <source>It is the start.</source>
      <translation>它是起点。</translation>
    </message>
    <message>
      <source>The marked number proves it.</source>
      <translation>由标出的数字可以证明。</translation>
    </message>
    <message>
      <source>The marked numbers together prove it.</source>
      <translation>把标出的数字合起来看即可证明。</translation>
    </message>
    <message>
      <source>Counting the mines that are left proves it.</source>
      <translation>数一数剩余的雷即可证明。</translation>
    </message>
    <message>
      <source>No proof is known here, so this hint has peeked.</source>
      <translation>这里没有已知的证明，所以这条提示偷看了答案。</translation>
    </message>
    <message>
      <source>No hint is known for this position.</source>
      <translation>这个局面没有可用的提示。</translation>
    </message>
    <message>
      <source>Flooded, {n} move over par.</source>
      <translation>染满了，比最优多 {n} 步。</translation>
    </message>
    <message>
      <source>Flooded, {n} moves over par.</source>
      <translation>染满了，比最优多 {n} 步。</translation>
    </message>
    <message>
      <source>{n} mine</source>
      <translation>{n} 颗雷</translation>
    </message>
    <message>
      <source>{n} mines</source>
      <translation>{n} 颗雷</translation>
    </message>
    <message>
      <source>the visible sheets are empty, and hidden ones are not read: {names}</source>
      <translation>可见的工作表都是空的，而隐藏的工作表不会被读取：{names}</translation>
    </message>
    <message>
      <source>of archives, only Excel's .xlsx can be read</source>
      <translation>压缩文件中只能读取 Excel 的 .xlsx</translation>
    </message>
    <message>
      <source>the workbook is damaged, cut off or locked</source>
      <translation>工作簿已损坏、不完整或已加密</translation>
    </message>
    <message>
      <source>the formula in cell {cell} has no saved value</source>
      <translation>单元格 {cell} 中的公式没有已保存的值</translation>
    </message>
    <message>
      <source>Hidden sheets were left out: {names}.</source>
      <translation>已略去隐藏的工作表：{names}。</translation>
    </message>
    <message>
      <source>{n} of the {total} puzzles does not fit this format and is left out: {levels}.</source>
      <translation>{total} 个谜题中有 {n} 个不适合此格式，已略去：{levels}。</translation>
    </message>
    <message>
      <source>{n} of the {total} puzzles do not fit this format and are left out: {levels}.</source>
      <translation>{total} 个谜题中有 {n} 个不适合此格式，已略去：{levels}。</translation>
    </message>
    <message>
      <source>"{format}" holds only square cells, not the tiling "{tiling}"</source>
      <translation>“{format}”只支持方格，不支持“{tiling}”</translation>
    </message>
    <message>
      <source>The pack's title is not kept.</source>
      <translation>不保留关卡包的标题。</translation>
    </message>
    <message>
      <source>The pack's author and introduction are not kept.</source>
      <translation>不保留关卡包的作者和简介。</translation>
    </message>
    <message>
      <source>"{format}" can be read but not written</source>
      <translation>“{format}”只能读取，不能写入</translation>
    </message>
    <message>
      <source>"{format}" cannot hold this kind of puzzle</source>
      <translation>“{format}”不支持这类谜题</translation>
    </message>
    <message>
      <source>"{format}" holds only square boards, not {rows} × {cols}</source>
      <translation>“{format}”只支持正方形盘面，不支持 {rows} × {cols}</translation>
    </message>
    <message>
      <source>Only the first of {total} puzzles is drawn.</source>
      <translation>{total} 个谜题中只绘制了第一个。</translation>
    </message>
    <message>
      <source>"{format}" cannot hold a board of {rows} × {cols}</source>
      <translation>“{format}”不支持 {rows} × {cols} 的盘面</translation>
    </message>
    <message>
      <source>a board has at most {most} colors, not {count}</source>
      <translation>盘面最多有 {most} 种颜色，不能是 {count} 种</translation>
    </message>
    <message>
      <source>a board has 1 to {most} colors, not {count}</source>
      <translation>盘面须有 1 到 {most} 种颜色，不能是 {count} 种</translation>
    </message>
    <message>
      <source>the start, {cell}, is a hole</source>
      <translation>起点（{cell}）是空洞</translation>
    </message>
    <message>
      <source>holes cut {cell} off from the start</source>
      <translation>空洞把{cell}与起点隔开了</translation>
    </message>
    <message>
      <source>The move limit is {limit}, but par is {most}.</source>
      <translation>步数上限为 {limit}，但最优步数为 {most}。</translation>
    </message>
    <message>
      <source>The move limit is {limit}, but par is at least {least}.</source>
      <translation>步数上限为 {limit}，但最优步数至少为 {least}。</translation>
    </message>
    <message>
      <source>Whether the move limit of {limit} can be met could not be decided in time: par is between {least} and {most}.</source>
      <translation>未能及时判定能否在 {limit} 步的上限内完成：最优步数在 {least} 到 {most} 之间。</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} color</source>
      <translation>{rows} × {cols}，{n} 种颜色</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} colors</source>
      <translation>{rows} × {cols}，{n} 种颜色</translation>
    </message>
    <message>
      <source>Board of the day</source>
      <translation>每日一题</translation>
    </message>
    <message>
      <source>{count} best solution</source>
      <translation>{count} 个最优解</translation>
    </message>
    <message>
      <source>{count} best solutions</source>
      <translation>{count} 个最优解</translation>
    </message>
    <message>
      <source>the time ran out before the best solutions were counted</source>
      <translation>时间已到，最优解尚未数完</translation>
    </message>
    <message>
      <source>the memory ran out before the best solutions were counted</source>
      <translation>内存不足，最优解尚未数完</translation>
    </message>
    <message>
      <source>Trivial</source>
      <translation>极易</translation>
    </message>
    <message>
      <source>Easy</source>
      <translation>简单</translation>
    </message>
    <message>
      <source>Medium</source>
      <translation>中等</translation>
    </message>
    <message>
      <source>Hard</source>
      <translation>困难</translation>
    </message>
    <message>
      <source>Expert</source>
      <translation>高级</translation>
    </message>
    <message>
      <source>no such board was found; the nearest had {standing}</source>
      <translation>未找到这样的盘面；最接近的是：{standing}</translation>
    </message>
    <message>
      <source>no such board exists: {colors} colors need at least {least} moves</source>
      <translation>不存在这样的盘面：{colors} 种颜色至少需要 {least} 步</translation>
    </message>
    <message>
      <source>no such board was found and proven in time</source>
      <translation>未能及时找到并证明这样的盘面</translation>
    </message>
    <message>
      <source>a pack has at least one level</source>
      <translation>关卡包至少要有一关</translation>
    </message>
    <message>
      <source>no such board exists: with two colors, every move is forced</source>
      <translation>不存在这样的盘面：只有两种颜色时，每一步都别无选择</translation>
    </message>
    <message>
      <source>no such board exists: at this size and with these colors, {n} move always does</source>
      <translation>不存在这样的盘面：在此大小和颜色数下，{n} 步总能完成</translation>
    </message>
    <message>
      <source>no such board exists: at this size and with these colors, {n} moves always do</source>
      <translation>不存在这样的盘面：在此大小和颜色数下，{n} 步总能完成</translation>
    </message>
    <message>
      <source>boards of this size are too slow to grade; choose a smaller one</source>
      <translation>这么大的盘面评定难度太慢，请选小一些的</translation>
    </message>
    <message>
      <source>par is at least 1, not {par}</source>
      <translation>最优步数至少为 1，不能是 {par}</translation>
    </message>
    <message>
      <source>Level {number}</source>
      <translation>第 {number} 关</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Candy</source>
      <translation>糖果</translation>
    </message>
    <message>
      <source>Earth</source>
      <translation>大地</translation>
    </message>
    <message>
      <source>Jewels</source>
      <translation>宝石</translation>
    </message>
    <message>
      <source>Changing {cells} gives {standing}.</source>
      <translation>改动 {cells}后：{standing}。</translation>
    </message>
    <message>
      <source>with two colors every move is forced, so paint a third one first</source>
      <translation>只有两种颜色时每一步都别无选择，请先画上第三种颜色</translation>
    </message>
    <message>
      <source>par cannot be negative</source>
      <translation>最优步数不能为负</translation>
    </message>
    <message>
      <source>this board has too many areas for its par to be proven</source>
      <translation>此盘面色块太多，无法证明其最优步数</translation>
    </message>
    <message>
      <source>this board's difficulty cannot be worked out</source>
      <translation>无法算出此盘面的难度</translation>
    </message>
    <message>
      <source>The target was not reached. The nearest found, with {cells} changed: {standing}.</source>
      <translation>未达到目标。最接近的结果改动了 {cells}：{standing}。</translation>
    </message>
    <message>
      <source>The target was not reached, and no change was found that brings it nearer.</source>
      <translation>未达到目标，也没有找到更接近目标的改动。</translation>
    </message>
    <message>
      <source>{n} cell</source>
      <translation>{n} 格</translation>
    </message>
    <message>
      <source>{n} cells</source>
      <translation>{n} 格</translation>
    </message>
    <message>
      <source>par {par}</source>
      <translation>最优 {par} 步</translation>
    </message>
    <message>
      <source>The board is there already: {standing}.</source>
      <translation>盘面已达到目标：{standing}。</translation>
    </message>
    <message>
      <source>greedy play fails by {gap}</source>
      <translation>贪心走法多用 {gap} 步</translation>
    </message>
    <message>
      <source>Flood-it</source>
      <translation>Flood-it</translation>
    </message>
    <message>
      <source>The top left cell is a hole, so the start is {cell}.</source>
      <translation>左上角是空洞，因此起点为{cell}。</translation>
    </message>
    <message>
      <source>{one} and {other} were read as different colors.</source>
      <translation>已将 {one} 和 {other} 读作不同的颜色。</translation>
    </message>
    <message>
      <source>{label} at {cell} is not a color</source>
      <translation>{cell}的 {label} 不是颜色</translation>
    </message>
    <message>
      <source>Each "#" was taken as a hole.</source>
      <translation>每个“#”都被当作空洞。</translation>
    </message>
    <message>
      <source>one {side} × {side} board on each line</source>
      <translation>每行一个 {side} × {side} 的盘面</translation>
    </message>
    <message>
      <source>the board has only holes</source>
      <translation>盘面上只有空洞</translation>
    </message>
    <message>
      <source>{label} on line {number} is unlike the other cells, and was read as a color of its own.</source>
      <translation>文本第 {number} 行的 {label} 与其他格子写法不同，已读作一种单独的颜色。</translation>
    </message>
    <message>
      <source>a floodtest board, which starts in the center</source>
      <translation>floodtest 盘面，起点在中央</translation>
    </message>
    <message>
      <source>a start at the top left</source>
      <translation>起点在左上角</translation>
    </message>
    <message>
      <source>the ColorFill ID is damaged or cut off</source>
      <translation>ColorFill ID 已损坏或不完整</translation>
    </message>
    <message>
      <source>the moves do not fit the board</source>
      <translation>走法与盘面不符</translation>
    </message>
    <message>
      <source>Moves that flood nothing were left out.</source>
      <translation>已忽略染不到任何格子的步骤。</translation>
    </message>
    <message>
      <source>read the picture as {rows} × {cols} cells in {n} color; open it in the window to check or correct that</source>
      <translation>图片读作 {rows} × {cols} 格、{n} 种颜色；可在窗口中打开以检查或更正</translation>
    </message>
    <message>
      <source>read the picture as {rows} × {cols} cells in {n} colors; open it in the window to check or correct that</source>
      <translation>图片读作 {rows} × {cols} 格、{n} 种颜色；可在窗口中打开以检查或更正</translation>
    </message>
    <message>
      <source>this part of the picture has no cells</source>
      <translation>图片的这一部分没有格子</translation>
    </message>
    <message>
      <source>some cells carry marks: if the game is Minesweeper, add --game mines</source>
      <translation>有些格子带有标记：如果是扫雷，请加上 --game mines</translation>
    </message>
    <message>
      <source>moves were taken to be made anywhere: if not, add --game flood</source>
      <translation>已按可在任意位置走步来读取；若不是，请加上 --game flood</translation>
    </message>
    <message>
      <source>the start was taken to be {cell}</source>
      <translation>起点取为{cell}</translation>
    </message>
    <message>
      <source>Lines for boards under 6 × 6 are read back as a grid, unless you choose otherwise.</source>
      <translation>小于 6 × 6 的盘面再次打开时会被读作一个网格，除非另选读取方式。</translation>
    </message>
    <message>
      <source>the file ends after {found} of the board's {count} cells</source>
      <translation>盘面应有 {count} 格，文件在 {found} 格后就结束了</translation>
    </message>
    <message>
      <source>There are colors above 5, which the judge does not allow.</source>
      <translation>有大于 5 的颜色，评测系统不允许这样。</translation>
    </message>
    <message>
      <source>The board on line {number} runs over more lines than it has rows: a cell may be missing.</source>
      <translation>文本第 {number} 行起的盘面所占行数多于它应有的行数，可能少了一格。</translation>
    </message>
    <message>
      <source>What follows the closing 0 was left out.</source>
      <translation>已忽略结束标记 0 之后的内容。</translation>
    </message>
    <message>
      <source>expected a color from 1 to {most}, not {text}</source>
      <translation>应为 1 到 {most} 的颜色，而不是 {text}</translation>
    </message>
    <message>
      <source>a floodtest board is 19 × 19, not {rows} × {cols}</source>
      <translation>floodtest 盘面应为 19 × 19，而不是 {rows} × {cols}</translation>
    </message>
    <message>
      <source>the file ends where a number should follow</source>
      <translation>此处应有数字，文件却已结束</translation>
    </message>
    <message>
      <source>expected a number, not {text}</source>
      <translation>应为数字，而不是 {text}</translation>
    </message>
    <message>
      <source>there is more after the closing 0</source>
      <translation>结束标记 0 之后还有多余内容</translation>
    </message>
    <message>
      <source>a cell is empty</source>
      <translation>有一格为空</translation>
    </message>
    <message>
      <source>expected a color from 0 to 5, not {text}</source>
      <translation>应为 0 到 5 的颜色，而不是 {text}</translation>
    </message>
    <message>
      <source>{count} cells do not make a square board</source>
      <translation>{count} 格无法组成正方形盘面</translation>
    </message>
    <message>
      <source>POJ 4007 judge input</source>
      <translation>POJ 4007 评测输入</translation>
    </message>
    <message>
      <source>One board on each line</source>
      <translation>每行一个盘面</translation>
    </message>
    <message>
      <source>floodtest boards</source>
      <translation>floodtest 盘面</translation>
    </message>
    <message>
      <source>ColorFill game ID</source>
      <translation>ColorFill 游戏 ID</translation>
    </message>
    <message>
      <source>Puchert's solver input</source>
      <translation>Puchert 求解器输入</translation>
    </message>
    <message>
      <source>99problems board</source>
      <translation>99problems 盘面</translation>
    </message>
    <message>
      <source>"{format}" holds at most {colors} colors</source>
      <translation>“{format}”最多支持 {colors} 种颜色</translation>
    </message>
    <message>
      <source>Flood-it: par is proven for {proven} of {total}, at {span}.</source>
      <translation>Flood-it：{total} 关中有 {proven} 关已证明最优步数，为 {span}。</translation>
    </message>
    <message>
      <source>From the start</source>
      <translation>从起点</translation>
    </message>
    <message>
      <source>Small</source>
      <translation>小型</translation>
    </message>
    <message>
      <source>Classic</source>
      <translation>经典</translation>
    </message>
    <message>
      <source>Large</source>
      <translation>大型</translation>
    </message>
    <message>
      <source>Many colors</source>
      <translation>多色</translation>
    </message>
    <message>
      <source>Cells cut off</source>
      <translation>有格子被隔开</translation>
    </message>
    <message>
      <source>The move limit is below par. The page says so, and lets players go on.</source>
      <translation>步数上限低于最优步数。网页会说明这一点，并允许玩家继续。</translation>
    </message>
    <message>
      <source>No solution within the move limit was found. The page lets players go on.</source>
      <translation>没有找到步数上限以内的解法。网页允许玩家继续。</translation>
    </message>
    <message>
      <source>Left out of play, since holes cut cells off from the start.</source>
      <translation>空洞把一些格子与起点隔断，因此不能玩。</translation>
    </message>
    <message>
      <source>Holes cut {n} cell off from the start, at {cell}.</source>
      <translation>空洞使 {n} 个格子与起点隔开，位于{cell}。</translation>
    </message>
    <message>
      <source>Holes cut {n} cells off from the start, the first at {cell}.</source>
      <translation>空洞使 {n} 个格子与起点隔开，第一个位于{cell}。</translation>
    </message>
    <message>
      <source>As exported, the board has par {moves}.</source>
      <translation>导出后，盘面的最优步数为 {moves}。</translation>
    </message>
    <message>
      <source>As exported, the board can be done in {moves}; its par is not proven.</source>
      <translation>导出后，盘面可用 {moves} 步完成；最优步数尚未证明。</translation>
    </message>
    <message>
      <source>The move limit is set to {new}.</source>
      <translation>步数上限设为 {new}。</translation>
    </message>
    <message>
      <source>The move limit stays {new}.</source>
      <translation>步数上限仍为 {new}。</translation>
    </message>
    <message>
      <source>The move limit is changed from {old} to {new}.</source>
      <translation>步数上限由 {old} 改为 {new}。</translation>
    </message>
    <message>
      <source>Par is not proven, so the page says "Best known".</source>
      <translation>最优步数尚未证明，所以网页显示“已知最佳”。</translation>
    </message>
    <message>
      <source>Colors {first} and {second} cannot be told apart.</source>
      <translation>颜色 {first} 和 {second} 难以区分。</translation>
    </message>
    <message>
      <source>Change color {symbol}</source>
      <translation>更改颜色 {symbol}</translation>
    </message>
    <message>
      <source>Make them holes</source>
      <translation>把它们变成空洞</translation>
    </message>
    <message>
      <source>Nothing to solve: the board is one color already.</source>
      <translation>无题可解：盘面已经是同一种颜色。</translation>
    </message>
    <message>
      <source>Raise the limit to {moves}</source>
      <translation>把上限提高到 {moves}</translation>
    </message>
    <message>
      <source>the board has too many areas for an exact search</source>
      <translation>盘面的区域太多，无法精确搜索</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Colors left</source>
      <translation>剩余颜色</translation>
    </message>
    <message>
      <source>Colors left + distance</source>
      <translation>剩余颜色 + 距离</translation>
    </message>
    <message>
      <source>Areas left (wrong)</source>
      <translation>剩余区域（错误）</translation>
    </message>
    <message>
      <source>With no bound, h is 0: it counts nothing on the board.</source>
      <translation>不用下界时 h 为 0：盘面上什么都不计。</translation>
    </message>
    <message>
      <source>h counts the colors left, as each needs a move.</source>
      <translation>h 是剩余颜色数，因为每种颜色都需要一步。</translation>
    </message>
    <message>
      <source>h counts the moves of an easier game: finish a color, or else play all at once.</source>
      <translation>h 是一个更简单的游戏的步数：能清除一种颜色就清除，否则同时走所有颜色。</translation>
    </message>
    <message>
      <source>h counts the areas left. That is too much: a move can take several.</source>
      <translation>h 是剩余区域数。这是高估：一步可以染到多个区域。</translation>
    </message>
    <message>
      <source>limit = h of the start</source>
      <translation>上限 = 起始局面的 h</translation>
    </message>
    <message>
      <source>while search() finds nothing: limit += 1</source>
      <translation>当 搜索() 找不到解：上限 += 1</translation>
    </message>
    <message>
      <source>search():</source>
      <translation>搜索()：</translation>
    </message>
    <message>
      <source>if g + h &gt; limit: cut, and return</source>
      <translation>若 g + h &gt; 上限：剪枝并返回</translation>
    </message>
    <message>
      <source>if all is flooded: stop, this is par</source>
      <translation>若已染满：停止，这就是最优解</translation>
    </message>
    <message>
      <source>for each color:</source>
      <translation>对每种颜色：</translation>
    </message>
    <message>
      <source>if it floods nothing: skip it</source>
      <translation>若染不到任何格子：跳过</translation>
    </message>
    <message>
      <source>play it, and search()</source>
      <translation>走这一步，再 搜索()</translation>
    </message>
    <message>
      <source>take it back</source>
      <translation>撤回这一步</translation>
    </message>
    <message>
      <source>Started with a limit of {limit}, which is h of the start.</source>
      <translation>从上限 {limit} 开始，即起始局面的 h。</translation>
    </message>
    <message>
      <source>Tried {color}: it floods {n} cell.</source>
      <translation>尝试 {color}：染到 {n} 格。</translation>
    </message>
    <message>
      <source>Tried {color}: it floods {n} cells.</source>
      <translation>尝试 {color}：染到 {n} 格。</translation>
    </message>
    <message>
      <source>Cut: {g} made and {h} to go exceed the limit of {limit}.</source>
      <translation>剪枝：已走 {g} 步，还需 {h} 步，超过上限 {limit}。</translation>
    </message>
    <message>
      <source>Backtracked: took back {color}, a dead end under this limit.</source>
      <translation>回溯：撤回 {color}，在此上限下它走不通。</translation>
    </message>
    <message>
      <source>No solution fits the limit of {old}. Raised it to {limit} and started again.</source>
      <translation>上限 {old} 以内无解，提高到 {limit} 后重新开始。</translation>
    </message>
    <message>
      <source>Solved in {n} move. Every lower limit is ruled out, so par is {n}.</source>
      <translation>{n} 步解出。更低的上限均已排除，所以最优步数为 {n}。</translation>
    </message>
    <message>
      <source>Solved in {n} moves. Every lower limit is ruled out, so par is {n}.</source>
      <translation>{n} 步解出。更低的上限均已排除，所以最优步数为 {n}。</translation>
    </message>
    <message>
      <source>It claims par {g}, but a bound that overestimates proves nothing.</source>
      <translation>它声称最优步数为 {g}，但会高估的下界证明不了任何事。</translation>
    </message>
    <message>
      <source>It claims par {g}, and is right by luck: this bound can overestimate.</source>
      <translation>它声称最优步数为 {g}，只是碰巧对了：这个下界可能高估。</translation>
    </message>
    <message>
      <source>Wrong: it claims par {g}, but par is {par}. As h was too high, so was the limit.</source>
      <translation>错误：它声称最优步数为 {g}，实际为 {par}。h 过高，上限也就过高。</translation>
    </message>
    <message>
      <source>Skipped {color}, as it floods nothing.</source>
      <translation>跳过 {color}：它染不到任何格子。</translation>
    </message>
    <message>
      <source>This board has too many areas to prove. Solve (F5) narrows the bounds.</source>
      <translation>此盘面区域太多，无法证明。求解（F5）可缩小范围。</translation>
    </message>
    <message>
      <source>{n} area</source>
      <translation>{n} 个区域</translation>
    </message>
    <message>
      <source>{n} areas</source>
      <translation>{n} 个区域</translation>
    </message>
    <message>
      <source>Shows the tempting line beside the best one.</source>
      <translation>把诱人的走法与最优走法并排显示。</translation>
    </message>
    <message>
      <source>Why this par?</source>
      <translation>为何是这个步数？</translation>
    </message>
    <message>
      <source>{part} of {whole}</source>
      <translation>{part} / {whole}</translation>
    </message>
    <message>
      <source>Move limit</source>
      <translation>步数上限</translation>
    </message>
    <message>
      <source>under 1 of {whole:,}</source>
      <translation>不到 1 / {whole:,}</translation>
    </message>
    <message>
      <source>No solution fits in this limit.</source>
      <translation>此上限内无解。</translation>
    </message>
    <message>
      <source>Color {symbol}</source>
      <translation>颜色 {symbol}</translation>
    </message>
    <message>
      <source>A game under way stays as it was dealt.</source>
      <translation>进行中的对局不受影响。</translation>
    </message>
    <message>
      <source>Where par cannot be proven in seconds, the limit rests on the best solution found.</source>
      <translation>若几秒内无法证明最优步数，步数上限以已找到的最佳解为准。</translation>
    </message>
    <message>
      <source>A game counts from its first move, and its first ending decides it. Leaving it unfinished is no win. Undo, a restart, hints, color costs or a look at the solution make it aided: it can still be won, but it ends a streak.</source>
      <translation>对局从第一步起计入，以第一次结局为准。中途离开不算获胜。撤销、重新开始、提示、各色代价或查看解法都算有辅助：仍可获胜，但会中断连胜。</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>级别</translation>
    </message>
    <message>
      <source>Starts a new game</source>
      <translation>开始新的一局</translation>
    </message>
    <message>
      <source>New game</source>
      <translation>新游戏</translation>
    </message>
    <message>
      <source>Back to the game that you left</source>
      <translation>回到刚才离开的对局</translation>
    </message>
    <message>
      <source>Statistics…</source>
      <translation>统计…</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>纪录</translation>
    </message>
    <message>
      <source>F2 deals the next board.</source>
      <translation>按 F2 开始下一局。</translation>
    </message>
    <message>
      <source>{limit} (best found + {slack})</source>
      <translation>{limit}（已知最佳 + {slack}）</translation>
    </message>
    <message>
      <source>Won in {moves}</source>
      <translation>获胜，用了 {moves}</translation>
    </message>
    <message>
      <source>Lost after {moves}</source>
      <translation>失败，走了 {moves}</translation>
    </message>
    <message>
      <source>Colors</source>
      <translation>颜色数</translation>
    </message>
    <message>
      <source>{n} move to spare</source>
      <translation>富余 {n} 步</translation>
    </message>
    <message>
      <source>{n} moves to spare</source>
      <translation>富余 {n} 步</translation>
    </message>
    <message>
      <source>Best found {moves}</source>
      <translation>已知最佳 {moves}</translation>
    </message>
    <message>
      <source>Moves left</source>
      <translation>剩余步数</translation>
    </message>
    <message>
      <source>being worked out…</source>
      <translation>正在计算…</translation>
    </message>
    <message>
      <source>{limit} (par + {slack})</source>
      <translation>{limit}（最优步数 + {slack}）</translation>
    </message>
    <message>
      <source>Wins</source>
      <translation>获胜局数</translation>
    </message>
    <message>
      <source>Wins in a row</source>
      <translation>连胜</translation>
    </message>
    <message>
      <source>Custom…</source>
      <translation>自定义…</translation>
    </message>
    <message>
      <source>Moves</source>
      <translation>步数</translation>
    </message>
    <message>
      <source>Limit</source>
      <translation>上限</translation>
    </message>
    <message>
      <source>Par</source>
      <translation>最优步数</translation>
    </message>
    <message>
      <source>Over par</source>
      <translation>超出最优</translation>
    </message>
    <message>
      <source>All games</source>
      <translation>全部对局</translation>
    </message>
    <message>
      <source>Without aid</source>
      <translation>无辅助</translation>
    </message>
    <message>
      <source>Games</source>
      <translation>局数</translation>
    </message>
    <message>
      <source>Win rate</source>
      <translation>胜率</translation>
    </message>
    <message>
      <source>Games won without aid</source>
      <translation>无辅助获胜局数</translation>
    </message>
    <message>
      <source>Games won in par</source>
      <translation>以最优步数获胜局数</translation>
    </message>
    <message>
      <source>Mean moves over par</source>
      <translation>平均超出步数</translation>
    </message>
    <message>
      <source>Longest streak</source>
      <translation>最长连胜</translation>
    </message>
    <message>
      <source>Spare moves</source>
      <translation>富余步数</translation>
    </message>
    <message>
      <source>{game} statistics</source>
      <translation>{game} 统计</translation>
    </message>
    <message>
      <source>Par {moves}</source>
      <translation>最优 {moves} 步</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Where a move is played</source>
      <translation>每一步从哪里下</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>The color to end in</source>
      <translation>最终的颜色</translation>
    </message>
    <message>
      <source>Add a color</source>
      <translation>添加颜色</translation>
    </message>
    <message>
      <source>Remove this color</source>
      <translation>删除此颜色</translation>
    </message>
    <message>
      <source>Change this color…</source>
      <translation>更改此颜色…</translation>
    </message>
    <message>
      <source>Paint holes</source>
      <translation>绘制空洞</translation>
    </message>
    <message>
      <source>Change the rules</source>
      <translation>更改规则</translation>
    </message>
    <message>
      <source>Remove color</source>
      <translation>删除颜色</translation>
    </message>
    <message>
      <source>Palette</source>
      <translation>调色板</translation>
    </message>
    <message>
      <source>My palette</source>
      <translation>我的调色板</translation>
    </message>
    <message>
      <source>Keep these colors as my palette</source>
      <translation>将这些颜色存为我的调色板</translation>
    </message>
    <message>
      <source>These colors are now “My palette”, for any board.</source>
      <translation>这些颜色已存为“我的调色板”，可用于任何盘面。</translation>
    </message>
    <message>
      <source>The palette is full, so new colors take the nearest look.</source>
      <translation>调色板已满，新颜色将使用最接近的已有颜色。</translation>
    </message>
    <message>
      <source>Change color</source>
      <translation>更改颜色</translation>
    </message>
    <message>
      <source>Use these colors for the whole pack</source>
      <translation>将这些颜色用于整个关卡包</translation>
    </message>
    <message>
      <source>Hole (E)</source>
      <translation>空洞（E）</translation>
    </message>
    <message>
      <source>End in color {color}</source>
      <translation>以颜色 {color} 结束</translation>
    </message>
    <message>
      <source>Any color</source>
      <translation>任意颜色</translation>
    </message>
    <message>
      <source>The level no longer has a color to end in.</source>
      <translation>本关已不再有目标色。</translation>
    </message>
    <message>
      <source>Nearest so far: {standing}. Boards tried: {tries}.</source>
      <translation>目前最接近：{standing}。已尝试 {tries} 个盘面。</translation>
    </message>
    <message>
      <source>Numbers the solution's moves on the board.</source>
      <translation>在盘面上标出解法各步的序号。</translation>
    </message>
    <message>
      <source>Lights the areas that force par.</source>
      <translation>点亮决定最优步数的区域。</translation>
    </message>
    <message>
      <source>Each changed cell shows its old color in a corner.</source>
      <translation>每个改动过的格子会在一角显示原来的颜色。</translation>
    </message>
    <message>
      <source>Measuring the board as it is…</source>
      <translation>正在评估当前盘面…</translation>
    </message>
    <message>
      <source>Changes unlocked cells until the board is proven to meet the target.</source>
      <translation>改动未锁定的格子，直到证明盘面达到目标。</translation>
    </message>
    <message>
      <source>Best solution</source>
      <translation>最优解</translation>
    </message>
    <message>
      <source>Flood order</source>
      <translation>染色顺序</translation>
    </message>
    <message>
      <source>What forces par</source>
      <translation>决定步数的区域</translation>
    </message>
    <message>
      <source>Best first moves</source>
      <translation>最优首步颜色</translation>
    </message>
    <message>
      <source>No solution</source>
      <translation>无解</translation>
    </message>
    <message>
      <source>Par …</source>
      <translation>最优步数…</translation>
    </message>
    <message>
      <source>The board has one color. Paint some more, or press D to fill it at random.</source>
      <translation>盘面只有一种颜色。再画上几种，或按 D 随机填充。</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>正在搜索…</translation>
    </message>
    <message>
      <source>Each lit area can be painted over in a neighbor's color to lower par.</source>
      <translation>把任一点亮的区域涂成某个相邻区域的颜色，都能减少最优步数。</translation>
    </message>
    <message>
      <source>Only the most tempting moves were tried, so others may be as good.</source>
      <translation>只试了最诱人的几步，其他走法也可能同样好。</translation>
    </message>
    <message>
      <source>Its difficulty takes too long to work out.</source>
      <translation>评定难度耗时过长。</translation>
    </message>
    <message>
      <source>Tune to</source>
      <translation>调整目标</translation>
    </message>
    <message>
      <source>Greedy fails by</source>
      <translation>贪心多用步数</translation>
    </message>
    <message>
      <source>One best solution</source>
      <translation>唯一最优解</translation>
    </message>
    <message>
      <source>Target par</source>
      <translation>目标步数</translation>
    </message>
    <message>
      <source>Greedy play fails by</source>
      <translation>贪心走法多用步数</translation>
    </message>
    <message>
      <source>Tune</source>
      <translation>调整</translation>
    </message>
    <message>
      <source>Show on the board</source>
      <translation>在盘面上显示</translation>
    </message>
    <message>
      <source>Difficulty</source>
      <translation>难度</translation>
    </message>
    <message>
      <source>Greedy play</source>
      <translation>贪心走法</translation>
    </message>
    <message>
      <source>Decisions</source>
      <translation>关键步</translation>
    </message>
    <message>
      <source>Best solutions</source>
      <translation>最优解个数</translation>
    </message>
    <message>
      <source>Proven</source>
      <translation>已证明</translation>
    </message>
    <message>
      <source>Not proven yet. Solve (F5) searches on.</source>
      <translation>尚未证明。按 F5 求解可继续搜索。</translation>
    </message>
    <message>
      <source>No single area forces par.</source>
      <translation>没有哪个区域能单独决定最优步数。</translation>
    </message>
    <message>
      <source>{moves} (par + {gap})</source>
      <translation>{moves}（最优 + {gap}）</translation>
    </message>
    <message>
      <source>Play the colors under each board. An area shows the move that floods it.</source>
      <translation>按盘面下方的顺序选颜色。区域中的数字表示它在第几步被染到。</translation>
    </message>
    <message>
      <source>Make the board one color in few moves. A move recolors the area that holds the ring, which then joins its neighbors of that color.</source>
      <translation>用尽量少的步数把盘面变成同一种颜色。每一步改变圆环所在区域的颜色，该区域随即与相邻的同色格子连成一片。</translation>
    </message>
    <message>
      <source>Can be done in {n} move</source>
      <translation>可在 {n} 步内完成</translation>
    </message>
    <message>
      <source>Can be done in {n} moves</source>
      <translation>可在 {n} 步内完成</translation>
    </message>
    <message>
      <source>No solution: holes cut cells off</source>
      <translation>无解：有格子被空洞隔开</translation>
    </message>
    <message>
      <source>{moves} moves; the best is between {least} and {moves}</source>
      <translation>{moves} 步；最优步数在 {least} 到 {moves} 之间</translation>
    </message>
    <message>
      <source>Move limit {moves}</source>
      <translation>步数上限 {moves}</translation>
    </message>
    <message>
      <source>End in the color below</source>
      <translation>以下方的颜色收尾</translation>
    </message>
    <message>
      <source>← → step, ↑ ↓ go from node to node, and Space plays. A click goes to a node.</source>
      <translation>← → 单步，↑ ↓ 在节点间移动，空格键播放。点击节点可跳到那一刻。</translation>
    </message>
    <message>
      <source>Gives the unfinished searches more time.</source>
      <translation>给未完成的搜索更多时间。</translation>
    </message>
    <message>
      <source>Step over</source>
      <translation>搜完分支</translation>
    </message>
    <message>
      <source>Next limit</source>
      <translation>下一上限</translation>
    </message>
    <message>
      <source>Previous limit</source>
      <translation>上一上限</translation>
    </message>
    <message>
      <source>Run to the end</source>
      <translation>运行到底</translation>
    </message>
    <message>
      <source>Next bound</source>
      <translation>下一种下界</translation>
    </message>
    <message>
      <source>Present</source>
      <translation>演示</translation>
    </message>
    <message>
      <source>Iterative deepening A*</source>
      <translation>迭代加深 A*</translation>
    </message>
    <message>
      <source>In IDA*, g counts the moves made. The bound h estimates those still needed.</source>
      <translation>在 IDA* 中，g 是已走的步数，下界 h 估计还需要的步数。</translation>
    </message>
    <message>
      <source>Count more nodes</source>
      <translation>继续统计节点</translation>
    </message>
    <message>
      <source>Copy the node counts</source>
      <translation>复制节点数</translation>
    </message>
    <message>
      <source>Back to the solution</source>
      <translation>返回解法</translation>
    </message>
    <message>
      <source>Bound and total nodes</source>
      <translation>下界与节点总数</translation>
    </message>
    <message>
      <source>The node counts are on the clipboard, as a table.</source>
      <translation>节点数已作为表格复制到剪贴板。</translation>
    </message>
    <message>
      <source>Fast search (Solve)</source>
      <translation>快速搜索（求解）</translation>
    </message>
    <message>
      <source>What Solve runs. It also skips positions that cannot do better.</source>
      <translation>“求解”所用的搜索，还会跳过不可能更优的局面。</translation>
    </message>
    <message>
      <source>Fast search</source>
      <translation>快速搜索</translation>
    </message>
    <message>
      <source>Searches all of one color's branch in a single step.</source>
      <translation>一步搜索完某种颜色的整个分支。</translation>
    </message>
    <message>
      <source>Runs until the limit is raised.</source>
      <translation>一直运行到上限提高为止。</translation>
    </message>
    <message>
      <source>Fills the screen with the board, the tree and the code. Esc ends it.</source>
      <translation>全屏显示盘面、搜索树和代码。按 Esc 结束。</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop counting</source>
      <translation>停止统计</translation>
    </message>
    <message>
      <source>over {count}</source>
      <translation>超过 {count}</translation>
    </message>
    <message>
      <source>board too large</source>
      <translation>盘面太大</translation>
    </message>
    <message>
      <source>0: its guess met h</source>
      <translation>0：首次猜测即达到 h</translation>
    </message>
    <message>
      <source>Bound</source>
      <translation>下界</translation>
    </message>
    <message>
      <source>Nodes</source>
      <translation>节点数</translation>
    </message>
    <message>
      <source>Limit {limit}</source>
      <translation>上限 {limit}</translation>
    </message>
    <message>
      <source>{cell}, adds 1 to h</source>
      <translation>{cell}，使 h 加 1</translation>
    </message>
    <message>
      <source>{step} of {length}</source>
      <translation>{step} / {length}</translation>
    </message>
    <message>
      <source>Step {step}</source>
      <translation>第 {step} 步</translation>
    </message>
    <message>
      <source>Older nodes are left out. Click a limit to see its tree.</source>
      <translation>更早的节点已省略。点击某个上限可查看它的搜索树。</translation>
    </message>
    <message>
      <source>Search tree</source>
      <translation>搜索树</translation>
    </message>
    <message>
      <source>{n} node</source>
      <translation>{n} 个节点</translation>
    </message>
    <message>
      <source>{n:,} nodes</source>
      <translation>{n:,} 个节点</translation>
    </message>
    <message>
      <source>Counting the best solutions…</source>
      <translation>正在统计最优解…</translation>
    </message>
    <message>
      <source>The best solutions were not counted.</source>
      <translation>最优解尚未数完。</translation>
    </message>
    <message>
      <source>A blank board</source>
      <translation>空白盘面</translation>
    </message>
    <message>
      <source>A random board</source>
      <translation>随机盘面</translation>
    </message>
    <message>
      <source>A board of a given par</source>
      <translation>指定最优步数的盘面</translation>
    </message>
    <message>
      <source>A pack of rising difficulty</source>
      <translation>难度递增的关卡包</translation>
    </message>
    <message>
      <source>Create</source>
      <translation>创建</translation>
    </message>
    <message>
      <source>Start with</source>
      <translation>初始内容</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Level count</source>
      <translation>关卡数</translation>
    </message>
    <message>
      <source>Only one best solution</source>
      <translation>最优解唯一</translation>
    </message>
    <message>
      <source>Generating…</source>
      <translation>正在生成…</translation>
    </message>
    <message>
      <source>New {game} board</source>
      <translation>新建 {game} 盘面</translation>
    </message>
    <message>
      <source>To correct a cell, choose it and then its color, or type the color's number.</source>
      <translation>要修正某一格，先选中它再选颜色，或键入颜色的编号。</translation>
    </message>
    <message>
      <source>Flat areas make a low par. Shades raise it, and the drawing stays.</source>
      <translation>大片纯色会使最优步数偏低。加入深浅可以提高它，图案保持不变。</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} color.</source>
      <translation>{rows} × {cols}，{n} 种颜色。</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} colors.</source>
      <translation>{rows} × {cols}，{n} 种颜色。</translation>
    </message>
    <message>
      <source>Color of the chosen cell</source>
      <translation>所选格子的颜色</translation>
    </message>
    <message>
      <source>Start here</source>
      <translation>设为起点</translation>
    </message>
    <message>
      <source>The level</source>
      <translation>关卡</translation>
    </message>
    <message>
      <source>Split areas into shades</source>
      <translation>把色块分成深浅</translation>
    </message>
    <message>
      <source>Fill the background</source>
      <translation>填充背景</translation>
    </message>
    <message>
      <source>Wanted par</source>
      <translation>目标步数</translation>
    </message>
    <message>
      <source>Making the level…</source>
      <translation>正在生成关卡…</translation>
    </message>
    <message>
      <source>Shades count as colors.</source>
      <translation>深浅也算作颜色。</translation>
    </message>
    <message>
      <source>{n} cell was added to join the parts.</source>
      <translation>为连接各部分添加了 {n} 格。</translation>
    </message>
    <message>
      <source>{n} cells were added to join the parts.</source>
      <translation>为连接各部分添加了 {n} 格。</translation>
    </message>
    <message>
      <source>Par {target} was not reached: try another size, or other colors.</source>
      <translation>未能达到最优 {target} 步：请试试其他尺寸或颜色数。</translation>
    </message>
    <message>
      <source>Start: {cell}</source>
      <translation>起点：{cell}</translation>
    </message>
    <message>
      <source>Hole</source>
      <translation>空洞</translation>
    </message>
    <message>
      <source>Click a cell or a color, or press its key, to flood from the ring.</source>
      <translation>单击格子或颜色，或按对应的键，从圆圈处开始染色。</translation>
    </message>
    <message>
      <source>A game with help earns no star.</source>
      <translation>使用辅助的对局不能得星。</translation>
    </message>
    <message>
      <source>Colors to play</source>
      <translation>可选颜色</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复盘</translation>
    </message>
    <message>
      <source>Choose a color, then click an area to give it that color.</source>
      <translation>先选一种颜色，再点击一个区域为它染色。</translation>
    </message>
    <message>
      <source>Color costs</source>
      <translation>各色代价</translation>
    </message>
    <message>
      <source>Solve from here</source>
      <translation>从这里求解</translation>
    </message>
    <message>
      <source>Help</source>
      <translation>辅助</translation>
    </message>
    <message>
      <source>Cells flooded</source>
      <translation>已染格数</translation>
    </message>
    <message>
      <source>Play {color} at the pin.</source>
      <translation>在标记处下 {color}。</translation>
    </message>
    <message>
      <source>Play {color}.</source>
      <translation>下 {color}。</translation>
    </message>
    <message>
      <source>It keeps the best total: {total}.</source>
      <translation>这样可保持最优总步数：{total}。</translation>
    </message>
    <message>
      <source>It can finish in {most}, which is not proven best: the best is at least {least}.</source>
      <translation>这样可在 {most} 步内完成，但未证明最优：最优至少为 {least} 步。</translation>
    </message>
    <message>
      <source>Game</source>
      <translation>游戏</translation>
    </message>
    <message>
      <source>This is only for your game. Save keeps the limit set in Design.</source>
      <translation>这只用于你的这一局。保存时采用在“设计”中设定的步数上限。</translation>
    </message>
    <message>
      <source>Shows which of your moves lost ground.</source>
      <translation>查看你的哪几步有失误。</translation>
    </message>
    <message>
      <source>Shows how many moves each color would add to the best total.</source>
      <translation>显示选每种颜色会比最少总步数多几步。</translation>
    </message>
    <message>
      <source>Areas left</source>
      <translation>剩余区域</translation>
    </message>
    <message>
      <source>Looking for the best move…</source>
      <translation>正在寻找最佳一步…</translation>
    </message>
    <message>
      <source>Flooded, but over the limit.</source>
      <translation>染满了，但超出了步数上限。</translation>
    </message>
    <message>
      <source>End in the color {color}.</source>
      <translation>须以颜色 {color} 结束。</translation>
    </message>
    <message>
      <source>One color is left, but the board must end in {color}.</source>
      <translation>只剩一种颜色了，但盘面须以 {color} 结束。</translation>
    </message>
    <message>
      <source>Flooded in par, with help. In 24 hours you can try for the third star.</source>
      <translation>在帮助下以最优步数完成。24 小时后可再争取第三颗星。</translation>
    </message>
    <message>
      <source>This move gains {gain}.</source>
      <translation>这一步可得 {gain}。</translation>
    </message>
    <message>
      <source>Flooded! A shorter solution exists.</source>
      <translation>染满了！还有更短的解法。</translation>
    </message>
    <message>
      <source>Space plays or pauses. Arrow keys step. Dots mark the next move's cells.</source>
      <translation>空格播放或暂停，方向键逐步查看。圆点标出下一步染到的格子。</translation>
    </message>
    <message>
      <source>It begins with your move.</source>
      <translation>第一步是你走的。</translation>
    </message>
    <message>
      <source>It begins with your {n} moves.</source>
      <translation>前 {n} 步是你走的。</translation>
    </message>
    <message>
      <source>Watch the search</source>
      <translation>观看搜索过程</translation>
    </message>
    <message>
      <source>Nodes at each depth limit</source>
      <translation>各深度上限的节点数</translation>
    </message>
    <message>
      <source>Nodes at each depth limit, on a logarithmic scale</source>
      <translation>各深度上限的节点数（对数刻度）</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Cells flooded after each move</source>
      <translation>每步之后的已染格数</translation>
    </message>
    <message>
      <source>Best from here</source>
      <translation>此后最优</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>用时</translation>
    </message>
    <message>
      <source>found</source>
      <translation>有解</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无解</translation>
    </message>
    <message>
      <source>No shorter way on from there exists.</source>
      <translation>从那里起没有更短的走法。</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>统计</translation>
    </message>
    <message>
      <source>Solve from the start</source>
      <translation>从头求解</translation>
    </message>
    <message>
      <source>Best so far</source>
      <translation>目前最佳</translation>
    </message>
    <message>
      <source>At least</source>
      <translation>至少</translation>
    </message>
    <message>
      <source>{seconds} s</source>
      <translation>{seconds} 秒</translation>
    </message>
    <message>
      <source>searching</source>
      <translation>搜索中</translation>
    </message>
    <message>
      <source>stopped</source>
      <translation>已停止</translation>
    </message>
    <message>
      <source>Limits are skipped: one that fails rules out all below it.</source>
      <translation>上限可以跳过：一个上限无解，更低的也都无解。</translation>
    </message>
    <message>
      <source>No shorter solution exists.</source>
      <translation>没有更短的解法。</translation>
    </message>
    <message>
      <source>Previous best solution</source>
      <translation>上一个最优解</translation>
    </message>
    <message>
      <source>Next best solution</source>
      <translation>下一个最优解</translation>
    </message>
    <message>
      <source>With no time limit.</source>
      <translation>不限时间。</translation>
    </message>
    <message>
      <source>Solving…</source>
      <translation>正在求解…</translation>
    </message>
    <message>
      <source>The board shows what is being tried. Space replays the best so far.</source>
      <translation>盘面显示正在尝试的内容。按空格回放目前最好的解。</translation>
    </message>
    <message>
      <source>Best solution {place:,} of {count:,}</source>
      <translation>第 {place:,} 个最优解，共 {count:,} 个</translation>
    </message>
    <message>
      <source>Par is {par}; the best total after these moves is {total}.</source>
      <translation>最优为 {par} 步；走完这些步后，总步数最少为 {total}。</translation>
    </message>
    <message>
      <source>{n} move is undecided.</source>
      <translation>有 {n} 步尚无定论。</translation>
    </message>
    <message>
      <source>{n} moves are undecided.</source>
      <translation>有 {n} 步尚无定论。</translation>
    </message>
    <message>
      <source>{color} kept the best total.</source>
      <translation>{color} 保持了最优总步数。</translation>
    </message>
    <message>
      <source>Next mistake</source>
      <translation>下一处失误</translation>
    </message>
    <message>
      <source>Beside the best</source>
      <translation>与最优对比</translation>
    </message>
    <message>
      <source>Back to the game</source>
      <translation>返回游戏</translation>
    </message>
    <message>
      <source>Go on from here</source>
      <translation>从这里继续</translation>
    </message>
    <message>
      <source>This move</source>
      <translation>这一步</translation>
    </message>
    <message>
      <source>Arrow keys step. At a mistake, dots mark the better move.</source>
      <translation>方向键逐步查看。在失误处，圆点标出更好的走法。</translation>
    </message>
    <message>
      <source>{color} is not proven good or bad.</source>
      <translation>{color} 的好坏尚未证明。</translation>
    </message>
    <message>
      <source>The marked move, {better}, was better.</source>
      <translation>标出的 {better} 更好。</translation>
    </message>
    <message>
      <source>Reviewing…</source>
      <translation>正在复盘…</translation>
    </message>
    <message>
      <source>This is where the game stands.</source>
      <translation>游戏目前进行到这里。</translation>
    </message>
    <message>
      <source>{color} lost one move.</source>
      <translation>{color} 多用了一步。</translation>
    </message>
    <message>
      <source>{color} lost {count} moves.</source>
      <translation>{color} 多用了 {count} 步。</translation>
    </message>
    <message>
      <source>The shortest finish found begins with {better}.</source>
      <translation>已找到的最短走法以 {better} 开始。</translation>
    </message>
    <message>
      <source>{n} mistake</source>
      <translation>{n} 处失误</translation>
    </message>
    <message>
      <source>{n} mistakes</source>
      <translation>{n} 处失误</translation>
    </message>
    <message>
      <source>No mistakes found</source>
      <translation>未发现失误</translation>
    </message>
    <message>
      <source>No mistakes</source>
      <translation>没有失误</translation>
    </message>
    <message>
      <source>hole</source>
      <translation>空洞</translation>
    </message>
    <message>
      <source>flooded</source>
      <translation>已染色</translation>
    </message>
    <message>
      <source>marked</source>
      <translation>已标记</translation>
    </message>
    <message>
      <source>Move {step} of {length}</source>
      <translation>第 {step} / {length} 步</translation>
    </message>
    <message>
      <source>flooded at move {move}</source>
      <translation>第 {move} 步染到</translation>
    </message>
    <message>
      <source>Choose or play that color</source>
      <translation>选用对应的颜色，或用它走一步</translation>
    </message>
    <message>
      <source>Right click, Alt+click</source>
      <translation>右键、Alt+单击</translation>
    </message>
    <message>
      <source>Pick a color in Design</source>
      <translation>在设计模式中吸取颜色</translation>
    </message>
    <message>
      <source>Saved: {moves}</source>
      <translation>已存解法：{moves} 步</translation>
    </message>
    <message>
      <source>Flood-it samples</source>
      <translation>Flood-it 示例</translation>
    </message>
    <message>
      <source>Flood-it board…</source>
      <translation>Flood-it 盘面…</translation>
    </message>
    <message>
      <source>Flood-it statistics</source>
      <translation>Flood-it 统计</translation>
    </message>
    <message>
      <source>Play Flood-it</source>
      <translation>玩 Flood-it</translation>
    </message>
    <message>
      <source>Watch a best solution</source>
      <translation>观看最优解</translation>
    </message>
    <message>
      <source>Paint a puzzle</source>
      <translation>绘制谜题</translation>
    </message>
    <message>
      <source>not at all</source>
      <translation>0 次</translation>
    </message>
    <message>
      <source>once</source>
      <translation>1 次</translation>
    </message>
    <message>
      <source>twice</source>
      <translation>2 次</translation>
    </message>
    <message>
      <source>Best line</source>
      <translation>最优走法</translation>
    </message>
    <message>
      <source>Go to the fork</source>
      <translation>转到分岔处</translation>
    </message>
    <message>
      <source>Why</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Your game</source>
      <translation>你的对局</translation>
    </message>
    <message>
      <source>Your game, ended at its best</source>
      <translation>你的对局（按最优续完）</translation>
    </message>
    <message>
      <source>Always taking the most reaches par, so this level has no trap and both lines are the same. To add one, go to Design and tune to “Greedy fails by”.</source>
      <translation>每步都取最多即可达到最优步数，所以本关没有陷阱，两条路线相同。若要加入陷阱，请在“设计”中按“贪心多用步数”调整。</translation>
    </message>
    <message>
      <source>{wrong} takes {much} now, but from here on that line plays {again} {often}. The best line takes {little} with {right}, and plays {again} {needed}.</source>
      <translation>{wrong} 眼下可得 {much}，但这条路线从这里起要下 {again} {often}。最优走法用 {right} 得 {little}，只需下 {again} {needed}。</translation>
    </message>
    <message>
      <source>{word}. A player who nearly always takes the most reaches par in {odds} games. A percentage under a move says how often that player chooses well there.</source>
      <translation>{word}。几乎每步都取最多的玩家，达到最优步数的对局占 {odds}。某一步下方的百分比表示该玩家在此处选对的概率。</translation>
    </message>
    <message>
      <source>Show greedy play</source>
      <translation>显示贪心走法</translation>
    </message>
    <message>
      <source>Show my game</source>
      <translation>显示我的对局</translation>
    </message>
    <message>
      <source>No move is lost</source>
      <translation>没有多用一步</translation>
    </message>
    <message>
      <source>Comparing…</source>
      <translation>正在对比…</translation>
    </message>
    <message>
      <source>Par is not proven yet.</source>
      <translation>最优步数尚未证明。</translation>
    </message>
    <message>
      <source>{count} times</source>
      <translation>{count} 次</translation>
    </message>
    <message>
      <source>The lines part at move {move}</source>
      <translation>两种走法在第 {move} 步分岔</translation>
    </message>
    <message>
      <source>Free Flood-it</source>
      <translation>自由 Flood-it</translation>
    </message>
    <message>
      <source>Free Flood-it: par is proven for {proven} of {total}, at {span}.</source>
      <translation>自由 Flood-it：{total} 关中有 {proven} 关已证明最优步数，为 {span} 步。</translation>
    </message>
    <message>
      <source>Anywhere</source>
      <translation>任意位置</translation>
    </message>
    <message>
      <source>the target, {symbol}, is not one of the board's colors</source>
      <translation>目标色 {symbol} 不是盘面的颜色</translation>
    </message>
    <message>
      <source>No cell has the target color, {symbol}.</source>
      <translation>没有格子是目标颜色 {symbol}。</translation>
    </message>
    <message>
      <source>Make the board one color in few moves. A move recolors any area, which then joins its neighbors of that color.</source>
      <translation>用尽量少的步数把盘面变成同一种颜色。每一步可以改变任意一个区域的颜色，该区域随即与相邻的同色格子连成一片。</translation>
    </message>
    <message>
      <source>Play the colors under each board. The circled numbers show where the moves are made.</source>
      <translation>按盘面下方的顺序选颜色。带圈的数字表示各步走在哪里。</translation>
    </message>
    <message>
      <source>The numbers show where to play. To correct a cell, choose it and its color.</source>
      <translation>数字表示在哪里走步。要更正格子，请先选中它，再选颜色。</translation>
    </message>
    <message>
      <source>Fewer colors and cells make larger areas, and an easier level.</source>
      <translation>颜色和格子越少，区域越大，关卡也越简单。</translation>
    </message>
    <message>
      <source>Best moves</source>
      <translation>最佳走法</translation>
    </message>
    <message>
      <source>Free Flood-it samples</source>
      <translation>自由 Flood-it 示例</translation>
    </message>
    <message>
      <source>Free Flood-it board…</source>
      <translation>自由 Flood-it 盘面…</translation>
    </message>
    <message>
      <source>Free Flood-it of the day</source>
      <translation>每日自由 Flood-it</translation>
    </message>
    <message>
      <source>Free Flood-it statistics</source>
      <translation>自由 Flood-it 统计</translation>
    </message>
    <message>
      <source>Play Free Flood-it</source>
      <translation>玩自由 Flood-it</translation>
    </message>
    <message>
      <source>the start, {cell}, is a mine</source>
      <translation>起点（{cell}）是雷</translation>
    </message>
    <message>
      <source>a pencil puzzle has no fewest clicks, since nothing is opened</source>
      <translation>纸笔谜题不翻开格子，所以没有最少点击数</translation>
    </message>
    <message>
      <source>The start cell is safe.</source>
      <translation>起点是安全的。</translation>
    </message>
    <message>
      <source>found no such board with a 3BV of {low} to {high}; try a range nearer to {near}</source>
      <translation>没有找到 3BV 在 {low} 到 {high} 之间的这类盘面；请试试更接近 {near} 的范围</translation>
    </message>
    <message>
      <source>a {rows} × {cols} board takes 0 to {most} mines, not {mines}</source>
      <translation>{rows} × {cols} 的盘面可放 0 到 {most} 颗雷，不能是 {mines} 颗</translation>
    </message>
    <message>
      <source>the lowest 3BV, {low}, is above the highest, {high}</source>
      <translation>最低 3BV（{low}）高于最高 3BV（{high}）</translation>
    </message>
    <message>
      <source>a 3BV of {low} to {high} is impossible here: it is never under 1 or over {most}</source>
      <translation>这里的 3BV 不可能在 {low} 到 {high} 之间：它不会小于 1，也不会大于 {most}</translation>
    </message>
    <message>
      <source>for the first click to open an area, this board can have at most {n} mine</source>
      <translation>要让首次点击必定开空，此盘面最多只能有 {n} 颗雷</translation>
    </message>
    <message>
      <source>for the first click to open an area, this board can have at most {n} mines</source>
      <translation>要让首次点击必定开空，此盘面最多只能有 {n} 颗雷</translation>
    </message>
    <message>
      <source>Fair, easy</source>
      <translation>无需猜测，简单</translation>
    </message>
    <message>
      <source>Fair, medium</source>
      <translation>无需猜测，中等</translation>
    </message>
    <message>
      <source>Fair, hard</source>
      <translation>无需猜测，困难</translation>
    </message>
    <message>
      <source>Fair, evil</source>
      <translation>无需猜测，地狱</translation>
    </message>
    <message>
      <source>Set a start cell, or open some cells, to see whether this board is fair.</source>
      <translation>设置起点或翻开一些格子，即可查看此盘面是否无猜。</translation>
    </message>
    <message>
      <source>Can be cleared without guessing.</source>
      <translation>不用猜就能扫完。</translation>
    </message>
    <message>
      <source>Needs a guess: logic gets stuck with {n} safe cell left.</source>
      <translation>需要猜测：还剩 {n} 个安全格时推理就卡住了。</translation>
    </message>
    <message>
      <source>Needs a guess: logic gets stuck with {n} safe cells left.</source>
      <translation>需要猜测：还剩 {n} 个安全格时推理就卡住了。</translation>
    </message>
    <message>
      <source>Undecided: no way on was found, but there are too many cases to try all.</source>
      <translation>尚无定论：未找到继续的办法，但情况太多，无法穷举。</translation>
    </message>
    <message>
      <source>found no {rows} × {cols} board with {n} mine that can be cleared without guessing; try another size, mine count or start cell</source>
      <translation>未找到 {rows} × {cols}、{n} 颗雷的无猜盘面；请换个大小、雷数或起点</translation>
    </message>
    <message>
      <source>found no {rows} × {cols} board with {n} mines that can be cleared without guessing; try another size, mine count or start cell</source>
      <translation>未找到 {rows} × {cols}、{n} 颗雷的无猜盘面；请换个大小、雷数或起点</translation>
    </message>
    <message>
      <source>found no board of that difficulty that can be cleared without guessing; try another difficulty, tiling, size, mine count or start cell</source>
      <translation>没有找到该难度且无需猜测即可扫清的盘面；请换一个难度、格子形状、尺寸、雷数或起点</translation>
    </message>
    <message>
      <source>found no way to make this board fair by moving unlocked mines; try another start cell, fewer locks, or opening cells</source>
      <translation>移动未锁定的雷无法让此盘面变为无猜；请换个起点、少锁定一些格子，或改用翻开格子</translation>
    </message>
    <message>
      <source>this board has no safe cell to start from</source>
      <translation>此盘面没有可作为起点的安全格</translation>
    </message>
    <message>
      <source>logic gets stuck where every safe cell is locked; unlock some</source>
      <translation>推理卡住之处的安全格都已锁定，请解锁一些</translation>
    </message>
    <message>
      <source>open, empty</source>
      <translation>已翻开，空白</translation>
    </message>
    <message>
      <source>in the queue</source>
      <translation>在队列中</translation>
    </message>
    <message>
      <source>question mark</source>
      <translation>问号</translation>
    </message>
    <message>
      <source>mine that was hit</source>
      <translation>踩中的雷</translation>
    </message>
    <message>
      <source>blank</source>
      <translation>空白</translation>
    </message>
    <message>
      <source>marked safe</source>
      <translation>已标为安全</translation>
    </message>
    <message>
      <source>fair start</source>
      <translation>无猜起点</translation>
    </message>
    <message>
      <source>logic cannot decide it</source>
      <translation>无法推理确定</translation>
    </message>
    <message>
      <source>highlighted</source>
      <translation>高亮</translation>
    </message>
    <message>
      <source>proven safe</source>
      <translation>已证明安全</translation>
    </message>
    <message>
      <source>estimate</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>proven to be a mine</source>
      <translation>已证明是雷</translation>
    </message>
    <message>
      <source>contradictory</source>
      <translation>有矛盾</translation>
    </message>
    <message>
      <source>a costly click</source>
      <translation>有损失的点击</translation>
    </message>
    <message>
      <source>a better click</source>
      <translation>更好的点击</translation>
    </message>
    <message>
      <source>clue, {n} mine around</source>
      <translation>线索，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>clue, {n} mines around</source>
      <translation>线索，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>covered, {n} mine around</source>
      <translation>未翻开，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>covered, {n} mines around</source>
      <translation>未翻开，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>open, {n} mine around</source>
      <translation>已翻开，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>open, {n} mines around</source>
      <translation>已翻开，周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>covered, {chance}% chance of a mine</source>
      <translation>未翻开，有雷概率 {chance}%</translation>
    </message>
    <message>
      <source>there is more after the last mine</source>
      <translation>最后一颗雷之后还有多余内容</translation>
    </message>
    <message>
      <source>the mine at {cell} is off the board or listed twice</source>
      <translation>{cell}的雷在盘面之外或重复出现</translation>
    </message>
    <message>
      <source>a Minesweeper position</source>
      <translation>扫雷局面</translation>
    </message>
    <message>
      <source>a Minesweeper board</source>
      <translation>扫雷盘面</translation>
    </message>
    <message>
      <source>a position in which {signs}</source>
      <translation>局面，其中 {signs}</translation>
    </message>
    <message>
      <source>a board in which {signs}</source>
      <translation>盘面，其中 {signs}</translation>
    </message>
    <message>
      <source>no meaning of the signs {signs} obeys the rules of Minesweeper; --signs can give one</source>
      <translation>符号 {signs} 的任何解释都不符合扫雷规则；可用 --signs 指定</translation>
    </message>
    <message>
      <source>{cell} says {number}, but it touches {n} mine</source>
      <translation>{cell}写的是 {number}，但它周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>{cell} says {number}, but it touches {n} mines</source>
      <translation>{cell}写的是 {number}，但它周围有 {n} 颗雷</translation>
    </message>
    <message>
      <source>the header gives {total} as the number of mines, but the board has {found}</source>
      <translation>文件头给出的雷数为 {total}，但盘面上有 {found} 颗</translation>
    </message>
    <message>
      <source>Minesweeper</source>
      <translation>扫雷</translation>
    </message>
    <message>
      <source>No layout of mines fits the numbers: one may be mistyped.</source>
      <translation>没有任何布雷方式符合这些数字：可能有数字输错了。</translation>
    </message>
    <message>
      <source>Line {number} was taken as the mines left: {count}, besides the flags.</source>
      <translation>第 {number} 行被视为剩余雷数：除旗子外还有 {count} 颗。</translation>
    </message>
    <message>
      <source>Line {number} was taken as the number of mines: {count}.</source>
      <translation>第 {number} 行被视为总雷数：{count}。</translation>
    </message>
    <message>
      <source>a position</source>
      <translation>局面</translation>
    </message>
    <message>
      <source>The number of mines is not given, so {count} is a guess.</source>
      <translation>没有给出雷数，{count} 只是估计。</translation>
    </message>
    <message>
      <source>a pencil puzzle in which {signs}</source>
      <translation>纸笔谜题，其中 {signs}</translation>
    </message>
    <message>
      <source>Clues that are too hard to check were read as a position.</source>
      <translation>线索过于复杂，无法验证，已读作局面。</translation>
    </message>
    <message>
      <source>The address gives no mine total, so {n} clue is added to leave only one solution.</source>
      <translation>网址不含地雷总数，因此添加了 {n} 个线索以保证唯一解。</translation>
    </message>
    <message>
      <source>The address gives no mine total, so {n} clues are added to leave only one solution.</source>
      <translation>网址不含地雷总数，因此添加了 {n} 个线索以保证唯一解。</translation>
    </message>
    <message>
      <source>this is a puzzle of the kind {kind}, not Minesweeper</source>
      <translation>这是 {kind} 类谜题，不是扫雷</translation>
    </message>
    <message>
      <source>the clue at {cell} is not a number from 0 to 8</source>
      <translation>{cell}的线索不是 0 到 8 的数字</translation>
    </message>
    <message>
      <source>An ordinary board becomes a pencil puzzle.</source>
      <translation>普通盘面会变成纸笔谜题。</translation>
    </message>
    <message>
      <source>the link is cut off: it lacks cells of its {rows} × {cols} board</source>
      <translation>链接不完整：{rows} × {cols} 的盘面缺少格子</translation>
    </message>
    <message>
      <source>the link has more cells than its {rows} × {cols} board</source>
      <translation>链接中的格子多于 {rows} × {cols} 的盘面</translation>
    </message>
    <message>
      <source>the link holds no Minesweeper puzzle, whose address has ?mines/</source>
      <translation>链接中没有扫雷谜题，其网址应含有 ?mines/</translation>
    </message>
    <message>
      <source>expected pzprv3, mines, and the numbers of rows and columns</source>
      <translation>应依次为 pzprv3、mines、行数和列数</translation>
    </message>
    <message>
      <source>the row should have {count} cells, each a period or a number from 0 to 8</source>
      <translation>这一行应有 {count} 格，每格是句点或 0 到 8 的数字</translation>
    </message>
    <message>
      <source>The puzzle is marked as a variant, but was read by the usual rules.</source>
      <translation>该谜题标为变体，但已按通常规则读取。</translation>
    </message>
    <message>
      <source>A clue "?" shows its number in a pencil puzzle, and is covered otherwise.</source>
      <translation>线索“?”在纸笔谜题中显示其数字，否则视为未翻开。</translation>
    </message>
    <message>
      <source>Flags are not kept.</source>
      <translation>不保留旗子。</translation>
    </message>
    <message>
      <source>this Tatham game has no mines yet; copy its game ID after the first click</source>
      <translation>这局 Tatham 游戏尚未布雷；请在首次点击后再复制游戏 ID</translation>
    </message>
    <message>
      <source>the link's mines may hold only 0 to 9 and a to v</source>
      <translation>链接的地雷部分只能包含 0 到 9 和 a 到 v</translation>
    </message>
    <message>
      <source>{sign} is covered</source>
      <translation>{sign} 是未翻开的格子</translation>
    </message>
    <message>
      <source>{sign} is 0</source>
      <translation>{sign} 是 0</translation>
    </message>
    <message>
      <source>{sign} is a flag</source>
      <translation>{sign} 是旗子</translation>
    </message>
    <message>
      <source>{sign} is a mine</source>
      <translation>{sign} 是雷</translation>
    </message>
    <message>
      <source>{sign} is safe</source>
      <translation>{sign} 是安全格</translation>
    </message>
    <message>
      <source>{sign} is a hole</source>
      <translation>{sign} 是空洞</translation>
    </message>
    <message>
      <source>expected signs such as covered=x,zero=. with the words {roles}, not {text}</source>
      <translation>符号应写成 covered=x,zero=. 的形式，可用的词有 {roles}，而不是 {text}</translation>
    </message>
    <message>
      <source>mine and safe are signs of a board, and go with no other</source>
      <translation>mine 和 safe 是盘面的符号，不能与其他符号同用</translation>
    </message>
    <message>
      <source>{label} at {cell} is not a Minesweeper cell</source>
      <translation>{cell}的 {label} 不是扫雷的格子</translation>
    </message>
    <message>
      <source>a space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>a picture of Minesweeper must show a game on squares</source>
      <translation>扫雷图片必须是方格盘面</translation>
    </message>
    <message>
      <source>read the picture as Minesweeper, {rows} × {cols} cells; open it in the window to check or correct that</source>
      <translation>图片被读作扫雷，{rows} × {cols} 格；可在窗口中打开以检查或更正</translation>
    </message>
    <message>
      <source>a picture of Minesweeper may show at most {most:,} cells</source>
      <translation>扫雷图片最多可有 {most:,} 个格子</translation>
    </message>
    <message>
      <source>The mine total is only assumed, but this format states it as a fact.</source>
      <translation>总雷数只是假定的，但此格式会把它当作事实写入。</translation>
    </message>
    <message>
      <source>Discord may not show a message with more than 99 spoilers.</source>
      <translation>剧透标记超过 99 个时，Discord 可能无法显示消息。</translation>
    </message>
    <message>
      <source>Only what the player sees at the start is kept, and not the mines.</source>
      <translation>只保留玩家开局时看到的内容，不保留雷位。</translation>
    </message>
    <message>
      <source>{cell} is open in [view], but a mine in [real]</source>
      <translation>{cell}在 [view] 中已翻开，在 [real] 中却是雷</translation>
    </message>
    <message>
      <source>expected width, height and mines, as in 9x9x10</source>
      <translation>应为宽、高和雷数，例如 9x9x10</translation>
    </message>
    <message>
      <source>there are more mines than covered cells</source>
      <translation>雷数多于未翻开的格子数</translation>
    </message>
    <message>
      <source>The game was won. Its board was read with every cell covered.</source>
      <translation>这局已获胜。已读取其盘面，所有格子均未翻开。</translation>
    </message>
    <message>
      <source>The flags were left out.</source>
      <translation>旗子已略去。</translation>
    </message>
    <message>
      <source>expected the numbers of rows and columns, not {text}</source>
      <translation>应为行数和列数，而不是 {text}</translation>
    </message>
    <message>
      <source>there is neither a [real] nor a [view] section</source>
      <translation>既没有 [real] 部分，也没有 [view] 部分</translation>
    </message>
    <message>
      <source>The game was lost. The mines that it shows were taken as covered.</source>
      <translation>这局已失败。其中显示的雷按未翻开的格子处理。</translation>
    </message>
    <message>
      <source>the game's settings are missing</source>
      <translation>缺少对局的设置</translation>
    </message>
    <message>
      <source>the file is cut off, or is of a version before 0.8</source>
      <translation>文件不完整，或其版本早于 0.8</translation>
    </message>
    <message>
      <source>The board was read, but not the moves made on it ({cause}).</source>
      <translation>已读取盘面，但未读取其上的操作（{cause}）。</translation>
    </message>
    <message>
      <source>this version of the format is unknown</source>
      <translation>无法识别此格式的这个版本</translation>
    </message>
    <message>
      <source>the event code {code} is unknown</source>
      <translation>无法识别事件代码 {code}</translation>
    </message>
    <message>
      <source>The game had recursive chords, so it may not play back as it was played.</source>
      <translation>这局使用了递归双击，回放可能与原局不同。</translation>
    </message>
    <message>
      <source>the size of a cell must be at least 1 pixel</source>
      <translation>格子大小至少为 1 像素</translation>
    </message>
    <message>
      <source>the event {text} is damaged or cut off</source>
      <translation>事件 {text} 已损坏或不完整</translation>
    </message>
    <message>
      <source>The game was aided, and is marked so.</source>
      <translation>这局使用过辅助，文件中会如实标明。</translation>
    </message>
    <message>
      <source>Mines moved during this game, so it is not marked as classic.</source>
      <translation>本局中雷的位置发生过移动，因此不会标记为经典对局。</translation>
    </message>
    <message>
      <source>The game was played on a known board, and is marked so.</source>
      <translation>这局是在已知盘面上进行的，文件中会如实标明。</translation>
    </message>
    <message>
      <source>Nothing shows that the game was fair, so it is marked as one on a known board.</source>
      <translation>无法证明这局是公平的，因此标为在已知盘面上进行。</translation>
    </message>
    <message>
      <source>there is no recorded game on this board</source>
      <translation>这个盘面上没有对局记录</translation>
    </message>
    <message>
      <source>a replay cannot hold cells that are open from the start</source>
      <translation>录像无法保存一开始就翻开的格子</translation>
    </message>
    <message>
      <source>no cell is opened in the recorded game</source>
      <translation>记录的对局中没有翻开任何格子</translation>
    </message>
    <message>
      <source>Question marks are not kept.</source>
      <translation>不保留问号。</translation>
    </message>
    <message>
      <source>Grid of counts, with -1 for a mine</source>
      <translation>数字网格（-1 表示雷）</translation>
    </message>
    <message>
      <source>Grid of 0 and 1</source>
      <translation>0 和 1 的网格</translation>
    </message>
    <message>
      <source>Minesweeper in any signs</source>
      <translation>用任意符号写成的扫雷</translation>
    </message>
    <message>
      <source>Minesweeper position</source>
      <translation>扫雷局面</translation>
    </message>
    <message>
      <source>Minesweeper board file</source>
      <translation>扫雷盘面文件</translation>
    </message>
    <message>
      <source>JSMinesweeper position</source>
      <translation>JSMinesweeper 局面</translation>
    </message>
    <message>
      <source>Tatham game ID, mines not masked</source>
      <translation>Tatham 游戏 ID（雷位不隐藏）</translation>
    </message>
    <message>
      <source>UVa 10189</source>
      <translation>UVa 10189</translation>
    </message>
    <message>
      <source>Discord spoilers</source>
      <translation>Discord 剧透标记</translation>
    </message>
    <message>
      <source>puzz.link file</source>
      <translation>puzz.link 文件</translation>
    </message>
    <message>
      <source>puzz.link address</source>
      <translation>puzz.link 网址</translation>
    </message>
    <message>
      <source>LlamaSweeper or JSMinesweeper link</source>
      <translation>LlamaSweeper 或 JSMinesweeper 链接</translation>
    </message>
    <message>
      <source>Metasweeper board</source>
      <translation>元扫雷盘面</translation>
    </message>
    <message>
      <source>RAWVF replay</source>
      <translation>RAWVF 录像</translation>
    </message>
    <message>
      <source>Metasweeper replay</source>
      <translation>元扫雷（Metasweeper）录像</translation>
    </message>
    <message>
      <source>Arbiter replay</source>
      <translation>Arbiter 录像</translation>
    </message>
    <message>
      <source>Viennasweeper replay</source>
      <translation>Viennasweeper 录像</translation>
    </message>
    <message>
      <source>Minesweeper Clone replay</source>
      <translation>Minesweeper Clone 录像</translation>
    </message>
    <message>
      <source>"{format}" cannot hold a Minesweeper board with holes</source>
      <translation>“{format}”不支持有空洞的扫雷盘面</translation>
    </message>
    <message>
      <source>it holds no recorded game of Minesweeper</source>
      <translation>其中没有扫雷录像</translation>
    </message>
    <message>
      <source>Minesweeper: par is proven for {proven} of {total}, at {span}.</source>
      <translation>扫雷：{total} 关中有 {proven} 关已证明最优步数，为 {span}。</translation>
    </message>
    <message>
      <source>{n} click</source>
      <translation>{n} 次点击</translation>
    </message>
    <message>
      <source>{n} clicks</source>
      <translation>{n} 次点击</translation>
    </message>
    <message>
      <source>Several solutions</source>
      <translation>有多个解</translation>
    </message>
    <message>
      <source>Position</source>
      <translation>局面</translation>
    </message>
    <message>
      <source>No start yet</source>
      <translation>尚无起点</translation>
    </message>
    <message>
      <source>Needs a guess</source>
      <translation>需要猜测</translation>
    </message>
    <message>
      <source>One solution</source>
      <translation>唯一解</translation>
    </message>
    <message>
      <source>the {number} at {cell}</source>
      <translation>{cell}的“{number}”</translation>
    </message>
    <message>
      <source>{number} has too few covered neighbors</source>
      <translation>{number}周围未翻开的格子太少</translation>
    </message>
    <message>
      <source>these numbers contradict each other: {numbers}</source>
      <translation>这些数字互相矛盾：{numbers}</translation>
    </message>
    <message>
      <source>the numbers need at least {n} mine, but the total is {total}</source>
      <translation>这些数字至少需要 {n} 颗雷，但总雷数为 {total}</translation>
    </message>
    <message>
      <source>the numbers need at least {n} mines, but the total is {total}</source>
      <translation>这些数字至少需要 {n} 颗雷，但总雷数为 {total}</translation>
    </message>
    <message>
      <source>there is room for at most {n} mine, but the total is {total}</source>
      <translation>最多只能容纳 {n} 颗雷，但总雷数为 {total}</translation>
    </message>
    <message>
      <source>there is room for at most {n} mines, but the total is {total}</source>
      <translation>最多只能容纳 {n} 颗雷，但总雷数为 {total}</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>以及另外 {count} 个</translation>
    </message>
    <message>
      <source>no layout that fits the numbers has a mine total of {total}</source>
      <translation>符合这些数字的布雷方式中，没有总雷数为 {total} 的</translation>
    </message>
    <message>
      <source>One number at a time</source>
      <translation>单个数字</translation>
    </message>
    <message>
      <source>Two numbers together</source>
      <translation>两个数字联合</translation>
    </message>
    <message>
      <source>Several numbers together</source>
      <translation>多个数字联合</translation>
    </message>
    <message>
      <source>Counting the mines left</source>
      <translation>数剩余雷数</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but nothing elsewhere can shed light on the cells at [A], so a guess there cannot be avoided.</source>
      <translation>[B] 只有 {lowest}，但别处的信息对 [A] 一带毫无帮助，那里免不了要猜。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but a mine at [A] would leave you a 50/50 anyway, so opening it now costs nothing.</source>
      <translation>[B] 只有 {lowest}，但 [A] 若是雷，反正会留下二选一，所以现在翻开它并不吃亏。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but [A] is estimated to leave the better position.</source>
      <translation>[B] 只有 {lowest}，但据估计 [A] 对后续更有利。</translation>
    </message>
    <message>
      <source>No safe cell was found, but this position is too large to count exactly. The best guess is [A], with an estimated {chance} chance of a mine.</source>
      <translation>未找到安全格，但此局面太大，无法精确计算。最好猜 [A]，估计有雷概率为 {chance}。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but opening [A] heads off a possible 50/50.</source>
      <translation>[B] 只有 {lowest}，但翻开 [A] 能提前化解可能出现的二选一。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but its number would tell you nothing new.</source>
      <translation>[B] 只有 {lowest}，但它的数字不会带来任何新信息。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but if [A] is safe it proves another cell safe {ours} of the time, and [B] {theirs}.</source>
      <translation>[B] 只有 {lowest}，但 [A] 若安全，有 {ours} 的概率能再推出安全格，[B] 只有 {theirs}。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but this risk has to be taken sooner or later.</source>
      <translation>[B] 只有 {lowest}，但这个险迟早要冒。</translation>
    </message>
    <message>
      <source>The tinted cells are a 50/50 that nothing can resolve.</source>
      <translation>着色的格子是无法化解的二选一（死猜）。</translation>
    </message>
    <message>
      <source>No cell is safe. The best guess is [A], whose chance of a mine is {chance}.</source>
      <translation>没有安全格。最好猜 [A]，有雷概率为 {chance}。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but if [A] is safe it proves {ours} more cells safe on average, and [B] {theirs}.</source>
      <translation>[B] 只有 {lowest}，但 [A] 若安全，平均能再推出 {ours} 个安全格，[B] 只有 {theirs} 个。</translation>
    </message>
    <message>
      <source>The numbers alone prove no cell safe. The best guess is [A]: it has no mine if the assumed total of {total} is right.</source>
      <translation>仅凭数字无法证明任何格子安全。最好猜 [A]：若总雷数为 {total}（仅为假定），该格没有雷。</translation>
    </message>
    <message>
      <source>No cell is proven safe. With the assumed total of {total}, the best guess is [A], whose chance of a mine is {chance}.</source>
      <translation>无法证明任何格子安全。假定总雷数为 {total}，最好猜 [A]，有雷概率为 {chance}。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but the move after [A] risks {ours} on average, and the move after [B] {theirs}.</source>
      <translation>[B] 只有 {lowest}，但翻开 [A] 后下一步的平均风险为 {ours}，翻开 [B] 后为 {theirs}。</translation>
    </message>
    <message>
      <source>[B] has only {lowest}, but with perfect play [A] wins {wins} of the {layouts} layouts left, and [B] {fewer}.</source>
      <translation>[B] 只有 {lowest}，但在剩下的 {layouts} 种布雷方式中，按最佳下法 [A] 能赢 {wins} 种，[B] 只能赢 {fewer} 种。</translation>
    </message>
    <message>
      <source>With {total} mines in all, the standard for this size, counting proves {n} cell safe.</source>
      <translation>若按此大小的标准共有 {total} 颗雷，数雷可证明 {n} 格安全。</translation>
    </message>
    <message>
      <source>With {total} mines in all, the standard for this size, counting proves {n} cells safe.</source>
      <translation>若按此大小的标准共有 {total} 颗雷，数雷可证明 {n} 格安全。</translation>
    </message>
    <message>
      <source>Perhaps you must guess</source>
      <translation>也许必须猜</translation>
    </message>
    <message>
      <source>{n} more safe cell follows.</source>
      <translation>由此还能推出 {n} 个安全格。</translation>
    </message>
    <message>
      <source>{n} more safe cells follow.</source>
      <translation>由此还能推出 {n} 个安全格。</translation>
    </message>
    <message>
      <source>[X] is safe</source>
      <translation>[X] 是安全的</translation>
    </message>
    <message>
      <source>The best guess</source>
      <translation>最佳猜法</translation>
    </message>
    <message>
      <source>No need to guess</source>
      <translation>不用猜</translation>
    </message>
    <message>
      <source>Some cell can be proven safe.</source>
      <translation>有格子可以证明是安全的。</translation>
    </message>
    <message>
      <source>No safe cell was found, but this position is too large to count exactly.</source>
      <translation>未找到安全格，但此局面太大，无法精确计算。</translation>
    </message>
    <message>
      <source>[X] is a mine</source>
      <translation>[X] 是雷</translation>
    </message>
    <message>
      <source>The flag on [X] is wrong. {sentence}</source>
      <translation>[X] 上的旗插错了。{sentence}</translation>
    </message>
    <message>
      <source>Show the cell</source>
      <translation>指出格子</translation>
    </message>
    <message>
      <source>Where to look</source>
      <translation>该看哪里</translation>
    </message>
    <message>
      <source>[X] is safe if there are {total} mines</source>
      <translation>若共有 {total} 颗雷，[X] 安全</translation>
    </message>
    <message>
      <source>The numbers alone prove no cell safe, and the mine total is not known.</source>
      <translation>仅凭数字无法证明任何格子安全，而总雷数未知。</translation>
    </message>
    <message>
      <source>Show the best guess</source>
      <translation>指出最佳猜法</translation>
    </message>
    <message>
      <source>To see why, suppose the opposite.</source>
      <translation>要看原因，先假设相反的情况。</translation>
    </message>
    <message>
      <source>Show why</source>
      <translation>看原因</translation>
    </message>
    <message>
      <source>A flag that is not proven shows as a question mark. {sentence}</source>
      <translation>未经证明的旗显示为问号。{sentence}</translation>
    </message>
    <message>
      <source>Safe if there are {total} mines</source>
      <translation>若共有 {total} 颗雷则安全</translation>
    </message>
    <message>
      <source>Yes, you must guess</source>
      <translation>是的，必须猜</translation>
    </message>
    <message>
      <source>No cell can be proven safe.</source>
      <translation>无法证明任何格子安全。</translation>
    </message>
    <message>
      <source>One number</source>
      <translation>单个数字</translation>
    </message>
    <message>
      <source>Two numbers</source>
      <translation>两个数字</translation>
    </message>
    <message>
      <source>What if</source>
      <translation>假设法</translation>
    </message>
    <message>
      <source>Counting the mines</source>
      <translation>数雷</translation>
    </message>
    <message>
      <source>Reduced {digits} pattern</source>
      <translation>化简后的 {digits} 定式</translation>
    </message>
    <message>
      <source>{digits} pattern</source>
      <translation>{digits} 定式</translation>
    </message>
    <message>
      <source>{a} already touches {mines}, so its other cell is safe.</source>
      <translation>{a} 周围已有{mines}，所以它剩下的那一格是安全的。</translation>
    </message>
    <message>
      <source>{a} already touches {mines}, so its other {n} cells are safe.</source>
      <translation>{a} 周围已有{mines}，所以它剩下的 {n} 格都是安全的。</translation>
    </message>
    <message>
      <source>{n} more mine</source>
      <translation>另外 {n} 颗雷</translation>
    </message>
    <message>
      <source>{n} more mines</source>
      <translation>另外 {n} 颗雷</translation>
    </message>
    <message>
      <source>{count} beside {a}</source>
      <translation>{a} 旁 {count} 颗</translation>
    </message>
    <message>
      <source>{n} mine is left to place ({total} in all, {placed} placed)</source>
      <translation>还有 {n} 颗雷未定（共 {total} 颗，已定 {placed} 颗）</translation>
    </message>
    <message>
      <source>{n} mines are left to place ({total} in all, {placed} placed)</source>
      <translation>还有 {n} 颗雷未定（共 {total} 颗，已定 {placed} 颗）</translation>
    </message>
    <message>
      <source>Try a mine in one tinted cell at a time. Can {numbers} all still be right?</source>
      <translation>逐个假设着色的格子是雷。{numbers} 还能都成立吗？</translation>
    </message>
    <message>
      <source>{a} needs {mines} and has just one cell left, so that cell is a mine.</source>
      <translation>{a} 需要 {mines}，而它只剩一格，所以那一格是雷。</translation>
    </message>
    <message>
      <source>{a} needs {mines} and has just {n} cells left, so they are mines.</source>
      <translation>{a} 需要 {mines}，而它只剩 {n} 格，所以它们都是雷。</translation>
    </message>
    <message>
      <source>{a} needs {mines}, but {b} allows only {most} in the cells that they share. So the other cell of {a} is a mine.</source>
      <translation>{a} 需要 {mines}，但 {b} 只允许共有的格子里有 {most} 颗。所以 {a} 的另一格是雷。</translation>
    </message>
    <message>
      <source>{a} needs {mines}, but {b} allows only {most} in the cells that they share. So the other {n} cells of {a} are mines.</source>
      <translation>{a} 需要 {mines}，但 {b} 只允许共有的格子里有 {most} 颗。所以 {a} 的另外 {n} 格都是雷。</translation>
    </message>
    <message>
      <source>{a} needs {mines}, and all its cells touch {b} too. That is all that {b} needs, so the other cell of {b} is safe.</source>
      <translation>{a} 需要 {mines}，而它的格子都与 {b} 相邻。这样 {b} 的雷就够了，所以 {b} 的另一格是安全的。</translation>
    </message>
    <message>
      <source>{a} needs {mines}, and all its cells touch {b} too. That is all that {b} needs, so the other {n} cells of {b} are safe.</source>
      <translation>{a} 需要 {mines}，而它的格子都与 {b} 相邻。这样 {b} 的雷就够了，所以 {b} 的另外 {n} 格都是安全的。</translation>
    </message>
    <message>
      <source>{left}, just what the numbers need: {shares}. So every other cell is safe.</source>
      <translation>{left}，正好是这些数字需要的：{shares}。所以其他格子都是安全的。</translation>
    </message>
    <message>
      <source>That case fails, which leaves the other: {cell} is safe.</source>
      <translation>这种情况不成立，只剩另一种：{cell} 是安全的。</translation>
    </message>
    <message>
      <source>That case fails, which leaves the other: {cell} is a mine.</source>
      <translation>这种情况不成立，只剩另一种：{cell} 是雷。</translation>
    </message>
    <message>
      <source>But {left}, and more are needed: {shares}.</source>
      <translation>但{left}，需要的却更多：{shares}。</translation>
    </message>
    <message>
      <source>Every way to satisfy {numbers} gives this result.</source>
      <translation>满足 {numbers} 的每种布雷方式都得出这个结果。</translation>
    </message>
    <message>
      <source>{left}. Every way to satisfy {numbers} with them gives this result.</source>
      <translation>{left}。用它们满足 {numbers} 的每种方式都得出这个结果。</translation>
    </message>
    <message>
      <source>{pattern}, step {step} of {length}</source>
      <translation>{pattern}，第 {step} / {length} 步</translation>
    </message>
    <message>
      <source>Try a mine in one tinted cell at a time. Can {numbers} and the mine total all still be right?</source>
      <translation>依次假设一个着色的格子是雷。{numbers} 和地雷总数还能都成立吗？</translation>
    </message>
    <message>
      <source>Count the mines that are left, and see how many go beside {numbers}.</source>
      <translation>数一数还剩多少雷，再看 {numbers} 旁边要占几颗。</translation>
    </message>
    <message>
      <source>The marked mines are certain: each touches a number that has no other cells for its mines.</source>
      <translation>标出的雷是确定的：每颗都挨着一个别无他格可放雷的数字。</translation>
    </message>
    <message>
      <source>{others} and {last}</source>
      <translation>{others} 和 {last}</translation>
    </message>
    <message>
      <source>its mine</source>
      <translation>它的那颗雷</translation>
    </message>
    <message>
      <source>its {n} mines</source>
      <translation>它的 {n} 颗雷</translation>
    </message>
    <message>
      <source>{a} has {found} of its {all} mines.</source>
      <translation>{a} 的 {all} 颗雷已有 {found} 颗。</translation>
    </message>
    <message>
      <source>{left}, so every other cell is safe.</source>
      <translation>{left}，所以其他格子都是安全的。</translation>
    </message>
    <message>
      <source>That cannot be, so {cell} is safe after all.</source>
      <translation>这不可能，所以 {cell} 其实是安全的。</translation>
    </message>
    <message>
      <source>That cannot be, so {cell} is a mine after all.</source>
      <translation>这不可能，所以 {cell} 其实是雷。</translation>
    </message>
    <message>
      <source>But that makes more mines than the board has.</source>
      <translation>但这样雷就超过总雷数了。</translation>
    </message>
    <message>
      <source>But {left}, with only {shares}, and too few other cells for the rest.</source>
      <translation>但{left}，其中只有 {shares}，其他格子放不下余下的雷。</translation>
    </message>
    <message>
      <source>{sentence} The cases are too many to show.</source>
      <translation>{sentence}情况太多，无法逐一展示。</translation>
    </message>
    <message>
      <source>Count the mines that are left.</source>
      <translation>数一数还剩多少雷。</translation>
    </message>
    <message>
      <source>Then {sentence}</source>
      <translation>那么 {sentence}</translation>
    </message>
    <message>
      <source>the numbers marked {letter}</source>
      <translation>标有 {letter} 的数字</translation>
    </message>
    <message>
      <source>{a} touches no mine, so every cell around it is safe.</source>
      <translation>{a} 周围没有雷，所以它周围的格子都是安全的。</translation>
    </message>
    <message>
      <source>{left}, with only {shares}. The rest fill all the other cells.</source>
      <translation>{left}，其中只有 {shares}。余下的雷正好填满其他格子。</translation>
    </message>
    <message>
      <source>{left}, and just as many cells, so all of them are mines.</source>
      <translation>{left}，格子也正好这么多，所以它们都是雷。</translation>
    </message>
    <message>
      <source>Now there are two cases. First, suppose that {cell} is safe.</source>
      <translation>现在分两种情况。先假设 {cell} 是安全的。</translation>
    </message>
    <message>
      <source>Now there are two cases. First, suppose that {cell} is a mine.</source>
      <translation>现在分两种情况。先假设 {cell} 是雷。</translation>
    </message>
    <message>
      <source>But {left}, and there are too few cells for that.</source>
      <translation>但{left}，格子不够放。</translation>
    </message>
    <message>
      <source>Look at {numbers}. Does it already touch all its mines?</source>
      <translation>看 {numbers}。它周围的雷是不是已经够了？</translation>
    </message>
    <message>
      <source>Look at {numbers} together, and at the cells that they share.</source>
      <translation>把 {numbers} 放在一起看，注意它们共有的格子。</translation>
    </message>
    <message>
      <source>Suppose that {cell} is safe.</source>
      <translation>假设 {cell} 是安全的。</translation>
    </message>
    <message>
      <source>Suppose that {cell} is a mine.</source>
      <translation>假设 {cell} 是雷。</translation>
    </message>
    <message>
      <source>But {a} needs at least {least} mines in the cells that it shares with {b}, and {b} has room for only {most}.</source>
      <translation>但 {a} 在与 {b} 共有的格子里至少需要 {least} 颗雷，而 {b} 只容得下 {most} 颗。</translation>
    </message>
    <message>
      <source>Look at {numbers} together, and take off the mines that each already touches.</source>
      <translation>把 {numbers} 放在一起看，先各自减去已知的雷。</translation>
    </message>
    <message>
      <source>But now {a} touches more mines than its {shown}.</source>
      <translation>但这样 {a} 周围的雷就超过 {shown} 颗了。</translation>
    </message>
    <message>
      <source>But now {a} has too few cells left to reach {shown}.</source>
      <translation>但这样 {a} 剩下的格子就凑不够 {shown} 颗雷了。</translation>
    </message>
    <message>
      <source>They prove a mine, and that leads on to a safe cell.</source>
      <translation>它们能证明一颗雷，进而得出一个安全的格子。</translation>
    </message>
    <message>
      <source>Proven safe</source>
      <translation>已证明安全</translation>
    </message>
    <message>
      <source>Forced guess</source>
      <translation>被迫猜测</translation>
    </message>
    <message>
      <source>Needless guess</source>
      <translation>无谓猜测</translation>
    </message>
    <message>
      <source>Known mine</source>
      <translation>已知的雷</translation>
    </message>
    <message>
      <source>The chord trusted the flag on {flags}, which was wrong.</source>
      <translation>双击依据了 {flags} 上的旗子，而它插错了。</translation>
    </message>
    <message>
      <source>The chord trusted the flags on {flags}, which were wrong.</source>
      <translation>双击依据了 {flags} 上的旗子，而它们插错了。</translation>
    </message>
    <message>
      <source>The chance of a mine in [Y] was {chance}, while [X] could be proven safe.</source>
      <translation>[Y] 的有雷概率为 {chance}，而 [X] 可以证明是安全的。</translation>
    </message>
    <message>
      <source>No cell was safe.</source>
      <translation>当时没有安全的格子。</translation>
    </message>
    <message>
      <source>This was no guess: one of the tinted cells had to be a mine.</source>
      <translation>这不算猜：着色的格子里必有一颗雷。</translation>
    </message>
    <message>
      <source>{sentence} For all the cells of this chord, the risk was {chance}.</source>
      <translation>{sentence}这次双击翻开的所有格子合计风险为 {chance}。</translation>
    </message>
    <message>
      <source>This position is too large to count exactly, and no proof was found for [Y]. [X] could be proven safe.</source>
      <translation>此局面太大，无法精确计算，也未找到 [Y] 的证明。[X] 可以证明是安全的。</translation>
    </message>
    <message>
      <source>Nothing elsewhere could ever shed light on the tinted cells, so a guess among them had to come.</source>
      <translation>别处的信息永远无法判定着色的格子，因此迟早要在其中猜一次。</translation>
    </message>
    <message>
      <source>This position is too large to count exactly, and no safe cell was found.</source>
      <translation>局面太大，无法精确计数，也没有找到安全的格子。</translation>
    </message>
    <message>
      <source>The estimated chance of a mine in [A] was {chance}.</source>
      <translation>[A] 是雷的估计概率为 {chance}。</translation>
    </message>
    <message>
      <source>This was no guess: [X] could be proven to be a mine.</source>
      <translation>这不算猜：[X] 可以证明是雷。</translation>
    </message>
    <message>
      <source>Wrong flag</source>
      <translation>插错旗</translation>
    </message>
    <message>
      <source>The chance of a mine in [A] was {chance}, and no cell had less.</source>
      <translation>[A] 是雷的概率为 {chance}，没有更低的了。</translation>
    </message>
    <message>
      <source>The chance of a mine was {chance} in [A], and {lowest} in [B].</source>
      <translation>[A] 是雷的概率为 {chance}，而 [B] 为 {lowest}。</translation>
    </message>
    <message>
      <source>{cell} is not a covered cell</source>
      <translation>{cell}不是未翻开的格子</translation>
    </message>
    <message>
      <source>Easy: one number at a time</source>
      <translation>简单：每次只看一个数字</translation>
    </message>
    <message>
      <source>Medium: two numbers together</source>
      <translation>中等：两个数字一起看</translation>
    </message>
    <message>
      <source>Hard: no clue to spare</source>
      <translation>困难：没有多余的线索</translation>
    </message>
    <message>
      <source>a {rows} × {cols} pencil puzzle takes 1 to {most} mines, not {mines}</source>
      <translation>{rows} × {cols} 的纸笔谜题可放 1 到 {most} 颗雷，而不是 {mines} 颗</translation>
    </message>
    <message>
      <source>there are too many cases to prove which clues are needed</source>
      <translation>情况太多，无法证明哪些线索是必需的</translation>
    </message>
    <message>
      <source>no clues can decide the marked cells; unlock cells near them</source>
      <translation>任何线索都无法确定标出的格子；请解锁它们附近的格子</translation>
    </message>
    <message>
      <source>a pencil puzzle needs at least two cells</source>
      <translation>纸笔谜题至少需要两个格子</translation>
    </message>
    <message>
      <source>Find every mine: a number counts the mines that touch its cell, even at a corner.</source>
      <translation>找出所有的雷：数字表示与它的格子相接的雷数，只在角上相接的也算。</translation>
    </message>
    <message>
      <source>The clues do not decide these cells. This is one solution of several.</source>
      <translation>线索无法确定这些格子。这只是多个解中的一个。</translation>
    </message>
    <message>
      <source>There are too many cases to try. These cells are shown as they were painted.</source>
      <translation>情况太多，无法逐一尝试。这些格子按绘制时的样子显示。</translation>
    </message>
    <message>
      <source>A mark is wrong</source>
      <translation>有标记错了</translation>
    </message>
    <message>
      <source>a mine touches only other mines, so without the total no clue can decide it</source>
      <translation>有一颗雷只与其他雷相邻，没有总数时任何线索都无法判定它</translation>
    </message>
    <message>
      <source>More than one solution fits the clues: {n} cell is not decided.</source>
      <translation>符合线索的解不止一个：有 {n} 个格子无法确定。</translation>
    </message>
    <message>
      <source>More than one solution fits the clues: {n} cells are not decided.</source>
      <translation>符合线索的解不止一个：有 {n} 个格子无法确定。</translation>
    </message>
    <message>
      <source>without a mine total, several layouts fit: {cell} may or may not be a mine</source>
      <translation>没有地雷总数时有多种布局：{cell}可能是雷，也可能不是</translation>
    </message>
    <message>
      <source>several layouts fit the numbers: {cell} may or may not be a mine</source>
      <translation>有多种布局符合这些数字：{cell}可能是雷，也可能不是</translation>
    </message>
    <message>
      <source>Every mine follows from the clues and the mine total.</source>
      <translation>每颗雷都能由线索和雷的总数推出。</translation>
    </message>
    <message>
      <source>There are too many cases to tell whether only one solution fits.</source>
      <translation>情况太多，无法判断解是否唯一。</translation>
    </message>
    <message>
      <source>More than one solution fits the clues.</source>
      <translation>符合线索的解不止一个。</translation>
    </message>
    <message>
      <source>there are too many cases to tell whether only one layout fits</source>
      <translation>情况太多，无法判断布局是否唯一</translation>
    </message>
    <message>
      <source>no layout of mines fits the numbers</source>
      <translation>没有符合这些数字的地雷布局</translation>
    </message>
    <message>
      <source>Beginner</source>
      <translation>初级</translation>
    </message>
    <message>
      <source>Intermediate</source>
      <translation>中级</translation>
    </message>
    <message>
      <source>First click is safe</source>
      <translation>首次点击安全</translation>
    </message>
    <message>
      <source>First click opens an area</source>
      <translation>首次点击开空</translation>
    </message>
    <message>
      <source>No guessing needed</source>
      <translation>无猜</translation>
    </message>
    <message>
      <source>No guessing, easy</source>
      <translation>无猜，简单</translation>
    </message>
    <message>
      <source>No guessing, medium</source>
      <translation>无猜，中等</translation>
    </message>
    <message>
      <source>No guessing, hard</source>
      <translation>无猜，困难</translation>
    </message>
    <message>
      <source>No guessing, evil</source>
      <translation>无猜，地狱</translation>
    </message>
    <message>
      <source>No luck</source>
      <translation>不靠运气</translation>
    </message>
    <message>
      <source>One number at a time clears the board.</source>
      <translation>每次只看一个数字即可扫清盘面。</translation>
    </message>
    <message>
      <source>Some step needs two numbers together.</source>
      <translation>某一步需要同时看两个数字。</translation>
    </message>
    <message>
      <source>Some step needs three or more numbers, or the mine total.</source>
      <translation>某一步需要三个或更多数字，或者总雷数。</translation>
    </message>
    <message>
      <source>Needs such steps again and again. Start at the green cross.</source>
      <translation>需要反复进行高难推理。从绿色叉号处开始。</translation>
    </message>
    <message>
      <source>A guess that has to be made is safe, and any other hits a mine.</source>
      <translation>不得不猜时必定安全，无谓猜测则必定踩雷。</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} mine</source>
      <translation>{rows} × {cols}，{n} 颗雷</translation>
    </message>
    <message>
      <source>{rows} × {cols}, {n} mines</source>
      <translation>{rows} × {cols}，{n} 颗雷</translation>
    </message>
    <message>
      <source>The board is fair only from its start: as exported, it needs a guess.</source>
      <translation>此盘面只有从起点开始才无需猜测：导出后需要猜测。</translation>
    </message>
    <message>
      <source>Left out of play, since a position has no known mines.</source>
      <translation>局面的雷位未知，因此不能玩。</translation>
    </message>
    <message>
      <source>Without its start or its open cells, the board may need a guess.</source>
      <translation>失去起点或预先翻开的格子后，盘面可能需要猜测。</translation>
    </message>
    <message>
      <source>The board is fair only with its open cells: as exported, it needs a guess.</source>
      <translation>此盘面靠预先翻开的格子才无需猜测：导出后需要猜测。</translation>
    </message>
    <message>
      <source>There is no start, so the page marks a safe cell to begin at.</source>
      <translation>没有起点，所以网页会标出一个安全的格子作为起点。</translation>
    </message>
    <message>
      <source>This is a position, which can be analyzed but not played.</source>
      <translation>这是一个局面，只能分析，不能游玩。</translation>
    </message>
    <message>
      <source>Nothing to solve: the board has no mine.</source>
      <translation>无题可解：盘面上没有雷。</translation>
    </message>
    <message>
      <source>This board has no start, so its first click is a guess.</source>
      <translation>此盘面没有起点，因此第一下只能靠猜。</translation>
    </message>
    <message>
      <source>This board has no safe cell.</source>
      <translation>此盘面没有安全的格子。</translation>
    </message>
    <message>
      <source>Time ran out, so the page has hints for only a part of it.</source>
      <translation>时间不够，所以网页只有前一部分的提示。</translation>
    </message>
    <message>
      <source>Nothing to solve: every safe cell is open already.</source>
      <translation>无题可解：所有安全格都已翻开。</translation>
    </message>
    <message>
      <source>Set a start</source>
      <translation>设置起点</translation>
    </message>
    <message>
      <source>Whether logic alone solves it could not be decided in time.</source>
      <translation>未能及时判定能否只靠推理解出。</translation>
    </message>
    <message>
      <source>Open cells</source>
      <translation>翻开格子</translation>
    </message>
    <message>
      <source>Move mines</source>
      <translation>移动雷</translation>
    </message>
    <message>
      <source>Add clues</source>
      <translation>添加线索</translation>
    </message>
    <message>
      <source>The answer can depend on it. Give it above, or say that it is not known.</source>
      <translation>答案可能取决于它。请在上方填写，或说明未知。</translation>
    </message>
    <message>
      <source>[X] is not certain to be a mine: its chance is {chance}.</source>
      <translation>[X] 不一定是雷：有雷概率为 {chance}。</translation>
    </message>
    <message>
      <source>Right: no cell is safe</source>
      <translation>答对了：没有安全格</translation>
    </message>
    <message>
      <source>Reduced patterns</source>
      <translation>化简定式</translation>
    </message>
    <message>
      <source>All patterns, mixed</source>
      <translation>所有定式混合</translation>
    </message>
    <message>
      <source>Your lost games</source>
      <translation>你输掉的对局</translation>
    </message>
    <message>
      <source>This position is too large to count exactly, and no proof was found for [X].</source>
      <translation>此局面太大，无法精确计算，也未找到 [X] 的证明。</translation>
    </message>
    <message>
      <source>No: that is a guess</source>
      <translation>不对：这是在猜</translation>
    </message>
    <message>
      <source>Right: the numbers prove no cell safe</source>
      <translation>正确：这些数字不能证明任何格子安全</translation>
    </message>
    <message>
      <source>Right: [X] is safe</source>
      <translation>答对了：[X] 是安全的</translation>
    </message>
    <message>
      <source>No: [X] is safe</source>
      <translation>不对：[X] 是安全的</translation>
    </message>
    <message>
      <source>Right: [X] is a mine</source>
      <translation>答对了：[X] 是雷</translation>
    </message>
    <message>
      <source>No: [X] is a mine</source>
      <translation>不对：[X] 是雷</translation>
    </message>
    <message>
      <source>First, the mine total</source>
      <translation>先确定地雷总数</translation>
    </message>
    <message>
      <source>would be safe</source>
      <translation>将是安全的</translation>
    </message>
    <message>
      <source>would be a mine</source>
      <translation>将是雷</translation>
    </message>
    <message>
      <source>a guess</source>
      <translation>猜测</translation>
    </message>
    <message>
      <source>beside {letter}</source>
      <translation>在 {letter} 旁</translation>
    </message>
    <message>
      <source>Mines lie in {share:.0%} of the cells. Expert has 21%.</source>
      <translation>雷密度为 {share:.0%}，高级为 21%。</translation>
    </message>
    <message>
      <source>Starts a new game (1 to 5)</source>
      <translation>开始新的一局（1 至 5）</translation>
    </message>
    <message>
      <source>New games</source>
      <translation>新游戏</translation>
    </message>
    <message>
      <source>Hit a mine after {time}</source>
      <translation>{time} 后踩雷</translation>
    </message>
    <message>
      <source>Cleared in {time}</source>
      <translation>扫完了，用时 {time}</translation>
    </message>
    <message>
      <source>Range of 3BV</source>
      <translation>3BV 范围</translation>
    </message>
    <message>
      <source>Mines</source>
      <translation>雷数</translation>
    </message>
    <message>
      <source>Most boards of this level have a 3BV of about {low} to {high}. A game whose 3BV was chosen is kept, but sets no record.</source>
      <translation>此级别多数盘面的 3BV 约为 {low} 到 {high}。指定了 3BV 的对局会保存，但不计纪录。</translation>
    </message>
    <message>
      <source>Range of 3BV…</source>
      <translation>3BV 范围…</translation>
    </message>
    <message>
      <source>Evil boards are too rare at this level, so this is hard.</source>
      <translation>这个级别很少有地狱难度的盘面，所以本局为困难。</translation>
    </message>
    <message>
      <source>Keep to a range for {level}</source>
      <translation>为{level}限定范围</translation>
    </message>
    <message>
      <source>Lowest 3BV</source>
      <translation>最低 3BV</translation>
    </message>
    <message>
      <source>Highest 3BV</source>
      <translation>最高 3BV</translation>
    </message>
    <message>
      <source>3BV is the fewest left clicks that clear the board. Par also uses flags and chords.</source>
      <translation>3BV 是只用左键完成盘面的最少点击数。最优点击数还使用插旗和双击。</translation>
    </message>
    <message>
      <source>Moving {n} mine made it fair.</source>
      <translation>移动 {n} 颗雷后已无需猜测。</translation>
    </message>
    <message>
      <source>Moving {n} mines made it fair.</source>
      <translation>移动 {n} 颗雷后已无需猜测。</translation>
    </message>
    <message>
      <source>Mines in a random fill</source>
      <translation>随机填充的雷密度</translation>
    </message>
    <message>
      <source>Searching for a small change…</source>
      <translation>正在寻找小幅改动…</translation>
    </message>
    <message>
      <source>Moves a few unlocked mines.</source>
      <translation>移动少量未锁定的雷。</translation>
    </message>
    <message>
      <source>Keeps every mine, and opens a few cells from the start.</source>
      <translation>不动任何雷，只在开局时先翻开少量格子。</translation>
    </message>
    <message>
      <source>Stuck at the shaded cells</source>
      <translation>卡在阴影处</translation>
    </message>
    <message>
      <source>Opening {n} cell from the start made it fair.</source>
      <translation>开局翻开 {n} 格后已无需猜测。</translation>
    </message>
    <message>
      <source>Opening {n} cells from the start made it fair.</source>
      <translation>开局翻开 {n} 格后已无需猜测。</translation>
    </message>
    <message>
      <source>Play this board</source>
      <translation>试玩此盘面</translation>
    </message>
    <message>
      <source>Fairness</source>
      <translation>无猜检查</translation>
    </message>
    <message>
      <source>Turn into a pencil puzzle</source>
      <translation>转为纸笔谜题</translation>
    </message>
    <message>
      <source>Remove the start</source>
      <translation>移除起点</translation>
    </message>
    <message>
      <source>3BV</source>
      <translation>3BV</translation>
    </message>
    <message>
      <source>Openings</source>
      <translation>空（Op）</translation>
    </message>
    <message>
      <source>{n} time, ringed</source>
      <translation>{n} 次，已圈出</translation>
    </message>
    <message>
      <source>{n} times, ringed</source>
      <translation>{n} 次，已圈出</translation>
    </message>
    <message>
      <source>Make it fair</source>
      <translation>改为无猜</translation>
    </message>
    <message>
      <source>Checking…</source>
      <translation>正在检查…</translation>
    </message>
    <message>
      <source>Starting at the green cross made it fair.</source>
      <translation>从绿色叉号处开始后已无需猜测。</translation>
    </message>
    <message>
      <source>{repair} The green cross is the start.</source>
      <translation>{repair}绿叉处为起点。</translation>
    </message>
    <message>
      <source>Painting: {ink}. The right button erases.</source>
      <translation>正在绘制：{ink}。右键擦除。</translation>
    </message>
    <message>
      <source>Mine</source>
      <translation>雷</translation>
    </message>
    <message>
      <source>Covered, with no mine</source>
      <translation>未翻开，无雷</translation>
    </message>
    <message>
      <source>Open from the start</source>
      <translation>开局即翻开</translation>
    </message>
    <message>
      <source>Hardest step</source>
      <translation>最难推理</translation>
    </message>
    <message>
      <source>Hard reasoning</source>
      <translation>高难推理</translation>
    </message>
    <message>
      <source>Show fair start cells</source>
      <translation>显示无猜起点</translation>
    </message>
    <message>
      <source>Show fair start cells ({count})</source>
      <translation>显示无猜起点（{count}）</translation>
    </message>
    <message>
      <source>{left} left, {right} right, {n} chord</source>
      <translation>左键 {left}，右键 {right}，双击 {n}</translation>
    </message>
    <message>
      <source>{left} left, {right} right, {n} chords</source>
      <translation>左键 {left}，右键 {right}，双击 {n}</translation>
    </message>
    <message>
      <source>Clicks</source>
      <translation>点击数</translation>
    </message>
    <message>
      <source>3BV per second</source>
      <translation>3BV/s</translation>
    </message>
    <message>
      <source>Efficiency</source>
      <translation>效率</translation>
    </message>
    <message>
      <source>Best time</source>
      <translation>最佳成绩</translation>
    </message>
    <message>
      <source>Won without aid</source>
      <translation>无辅助获胜</translation>
    </message>
    <message>
      <source>{solved} of {total}</source>
      <translation>{solved} / {total}</translation>
    </message>
    <message>
      <source>{rate:.0%} of {games}</source>
      <translation>{rate:.0%}（共 {games} 局）</translation>
    </message>
    <message>
      <source>Mines left</source>
      <translation>剩余雷数</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>秒数</translation>
    </message>
    <message>
      <source>This position is too large to count exactly. Figures with ~ are estimates, and more cells may be safe. 0 and 100 are still certain.</source>
      <translation>此局面太大，无法精确计算。带 ~ 的是估计值，可能还有更多安全格。0 和 100 仍是确定的。</translation>
    </message>
    <message>
      <source>Figures with ~ assume a total of {total}. The others hold for every total.</source>
      <translation>带 ~ 的数值假定总雷数为 {total}。其余数值对任何总雷数都成立。</translation>
    </message>
    <message>
      <source>{n} cell is safe</source>
      <translation>有 {n} 个安全格</translation>
    </message>
    <message>
      <source>{n} cells are safe</source>
      <translation>有 {n} 个安全格</translation>
    </message>
    <message>
      <source>Cannot be analyzed</source>
      <translation>无法分析</translation>
    </message>
    <message>
      <source>Counting…</source>
      <translation>正在计算…</translation>
    </message>
    <message>
      <source>{n} cell is proven safe</source>
      <translation>已证明 {n} 格安全</translation>
    </message>
    <message>
      <source>{n} cells are proven safe</source>
      <translation>已证明 {n} 格安全</translation>
    </message>
    <message>
      <source>Nothing left to open</source>
      <translation>没有可翻开的格子了</translation>
    </message>
    <message>
      <source>Each figure is the chance of a mine, in percent. Hint shows why a cell is safe.</source>
      <translation>格中的数值是有雷概率（%）。“提示”会说明某格为何安全。</translation>
    </message>
    <message>
      <source>The lowest chance of a mine is {chance}. Hint picks the best guess.</source>
      <translation>最低有雷概率为 {chance}。“提示”会选出最值得猜的格子。</translation>
    </message>
    <message>
      <source>Step back</source>
      <translation>后退一步</translation>
    </message>
    <message>
      <source>No cell is proven safe</source>
      <translation>没有已证明安全的格子</translation>
    </message>
    <message>
      <source>No cell is safe</source>
      <translation>没有安全格</translation>
    </message>
    <message>
      <source>Next step</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>Lost: {verdict}</source>
      <translation>失败：{verdict}</translation>
    </message>
    <message>
      <source>Drills</source>
      <translation>练习</translation>
    </message>
    <message>
      <source>Typing</source>
      <translation>键入</translation>
    </message>
    <message>
      <source>A left click on a number opens around it</source>
      <translation>左击数字即翻开周围</translation>
    </message>
    <message>
      <source>Question marks after flags</source>
      <translation>插旗后可再标问号</translation>
    </message>
    <message>
      <source>Knows where the mines are, and uses flags and chords.</source>
      <translation>知道雷的位置，并使用插旗和双击。</translation>
    </message>
    <message>
      <source>Solve in the fewest clicks</source>
      <translation>以最少点击求解</translation>
    </message>
    <message>
      <source>This board as a puzzle: clear it in the fewest clicks.</source>
      <translation>把这个盘面当作谜题：用最少的点击完成。</translation>
    </message>
    <message>
      <source>Mine chances</source>
      <translation>有雷概率</translation>
    </message>
    <message>
      <source>Play again for par</source>
      <translation>挑战最优点击数</translation>
    </message>
    <message>
      <source>Same board</source>
      <translation>重玩本局</translation>
    </message>
    <message>
      <source>Chance of a mine, in %</source>
      <translation>有雷概率（%）</translation>
    </message>
    <message>
      <source>Estimated chances, in %</source>
      <translation>估计概率（%）</translation>
    </message>
    <message>
      <source>a position has no known mines, so there is no game to animate</source>
      <translation>局面中雷的位置未知，无法生成动画</translation>
    </message>
    <message>
      <source>Total not known</source>
      <translation>总雷数未知</translation>
    </message>
    <message>
      <source>Cannot be solved on paper</source>
      <translation>无法在纸上解出</translation>
    </message>
    <message>
      <source>No layout of mines fits these numbers</source>
      <translation>没有符合这些数字的布雷方式</translation>
    </message>
    <message>
      <source>Chances in %; ~ assumes a total of {total}</source>
      <translation>概率（%）；带 ~ 的假定总雷数为 {total}</translation>
    </message>
    <message>
      <source>{seconds:.2f} s</source>
      <translation>{seconds:.2f} 秒</translation>
    </message>
    <message>
      <source>Step {step} of {length}: a guess</source>
      <translation>第 {step} / {length} 步：猜测</translation>
    </message>
    <message>
      <source>Better: take the mark off the circled cell.</source>
      <translation>更好的做法：去掉圈出格子上的标记。</translation>
    </message>
    <message>
      <source>The orange frames mark the runs of clicks that cost most.</source>
      <translation>橙色框标出了损失最大的几组点击。</translation>
    </message>
    <message>
      <source>Better: open the circled cell.</source>
      <translation>更好的做法：翻开圈出的格子。</translation>
    </message>
    <message>
      <source>Better: chord on the circled cell.</source>
      <translation>更好的做法：双击圈出的格子。</translation>
    </message>
    <message>
      <source>Better: flag the circled mine, for a chord beside it.</source>
      <translation>更好的做法：给圈出的雷插旗，以便在旁边双击。</translation>
    </message>
    <message>
      <source>Chord: opens {cells}</source>
      <translation>双击：翻开 {cells}</translation>
    </message>
    <message>
      <source>Open {cells}</source>
      <translation>翻开 {cells}</translation>
    </message>
    <message>
      <source>This solution knows where the mines are, so it never has to guess.</source>
      <translation>这个解法知道雷的位置，所以从不需要猜。</translation>
    </message>
    <message>
      <source>This flag opens nothing itself. The chord on the ringed cell needs it.</source>
      <translation>这面旗本身不翻开格子，圈出格子上的双击需要它。</translation>
    </message>
    <message>
      <source>This flag opens nothing itself. The {n} chords on the ringed cells share it.</source>
      <translation>这面旗本身不翻开格子，圈出格子上的 {n} 次双击共用它。</translation>
    </message>
    <message>
      <source>This chord opens {cells} for {n} flag.</source>
      <translation>这次双击用 {n} 面旗翻开 {cells}。</translation>
    </message>
    <message>
      <source>This chord opens {cells} for {n} flags.</source>
      <translation>这次双击用 {n} 面旗翻开 {cells}。</translation>
    </message>
    <message>
      <source>The start is the first click. It opens {cells}.</source>
      <translation>起点是第一次点击，翻开 {cells}。</translation>
    </message>
    <message>
      <source>The best total goes from {old} to {new}.</source>
      <translation>最佳总数从 {old} 变为 {new}。</translation>
    </message>
    <message>
      <source>Flag</source>
      <translation>插旗</translation>
    </message>
    <message>
      <source>Without chords that would take {clicks}.</source>
      <translation>不用双击则需要 {clicks}。</translation>
    </message>
    <message>
      <source>This click on a zero opens {cells}.</source>
      <translation>这次点中空白，翻开 {cells}。</translation>
    </message>
    <message>
      <source>Wasted: costs 1 click</source>
      <translation>无效：多用 1 次点击</translation>
    </message>
    <message>
      <source>Saves 1 click</source>
      <translation>省下 1 次点击</translation>
    </message>
    <message>
      <source>Costs nothing</source>
      <translation>没有损失</translation>
    </message>
    <message>
      <source>The best total stays {old}.</source>
      <translation>最佳总数仍为 {old}。</translation>
    </message>
    <message>
      <source>This chord opens {cells} with no new flag.</source>
      <translation>这次双击不用新插旗就翻开 {cells}。</translation>
    </message>
    <message>
      <source>It leads on to the next chord.</source>
      <translation>它为下一次双击开路。</translation>
    </message>
    <message>
      <source>This click opens a number to chord from.</source>
      <translation>这次点击翻开一个用来双击的数字。</translation>
    </message>
    <message>
      <source>This click opens a number that no chord reaches.</source>
      <translation>这次点击翻开一个双击够不到的数字。</translation>
    </message>
    <message>
      <source>Not proven</source>
      <translation>未证明</translation>
    </message>
    <message>
      <source>Par begins at the start, which this game can do without.</source>
      <translation>最优点击数从起点算起，而这一局可以不点起点。</translation>
    </message>
    <message>
      <source>The board</source>
      <translation>盘面</translation>
    </message>
    <message>
      <source>Costs {clicks}</source>
      <translation>多用 {clicks}</translation>
    </message>
    <message>
      <source>Flag {n} mine</source>
      <translation>给 {n} 颗雷插旗</translation>
    </message>
    <message>
      <source>Flag {n} mines</source>
      <translation>给 {n} 颗雷插旗</translation>
    </message>
    <message>
      <source>{n} cell in the queue</source>
      <translation>队列中有 {n} 格</translation>
    </message>
    <message>
      <source>{n} cells in the queue</source>
      <translation>队列中有 {n} 格</translation>
    </message>
    <message>
      <source>Open {n} safe cell</source>
      <translation>翻开 {n} 个安全格</translation>
    </message>
    <message>
      <source>Open {n} safe cells</source>
      <translation>翻开 {n} 个安全格</translation>
    </message>
    <message>
      <source>Hit a mine</source>
      <translation>踩雷</translation>
    </message>
    <message>
      <source>Cleared</source>
      <translation>已扫完</translation>
    </message>
    <message>
      <source>Unfinished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Click {step} of {length}</source>
      <translation>第 {step} / {length} 次点击</translation>
    </message>
    <message>
      <source>A left click on {cell}.</source>
      <translation>左击{cell}。</translation>
    </message>
    <message>
      <source>A right click on {cell}.</source>
      <translation>右击{cell}。</translation>
    </message>
    <message>
      <source>A chord on {cell}.</source>
      <translation>双击{cell}。</translation>
    </message>
    <message>
      <source>Question mark</source>
      <translation>问号</translation>
    </message>
    <message>
      <source>Mark removed</source>
      <translation>取消标记</translation>
    </message>
    <message>
      <source>Real time</source>
      <translation>实时</translation>
    </message>
    <message>
      <source>The square follows the player's pointer.</source>
      <translation>方框跟随玩家的鼠标指针。</translation>
    </message>
    <message>
      <source>The click joins the queue. Dotted cells wait, and the ringed one is next.</source>
      <translation>点击的格子加入队列。带点的格子在等待，带圈的是下一个。</translation>
    </message>
    <message>
      <source>Wasted</source>
      <translation>无效点击</translation>
    </message>
    <message>
      <source>{now:.1f} of {end:.1f} s</source>
      <translation>{now:.1f} / {end:.1f} 秒</translation>
    </message>
    <message>
      <source>Cell {step} of {length}</source>
      <translation>第 {step} / {length} 格</translation>
    </message>
    <message>
      <source>Opened {cell}: a number, so nothing joins the queue.</source>
      <translation>翻开{cell}：是数字，没有格子入队。</translation>
    </message>
    <message>
      <source>Opened {cell}: a zero, so its covered neighbors join the back of the queue.</source>
      <translation>翻开{cell}：是 0，周围未翻开的格子加入队尾。</translation>
    </message>
    <message>
      <source>Guess: hit a mine</source>
      <translation>猜测：踩雷了</translation>
    </message>
    <message>
      <source>Guess</source>
      <translation>猜测</translation>
    </message>
    <message>
      <source>It changes nothing.</source>
      <translation>它没有改变任何东西。</translation>
    </message>
    <message>
      <source>First click</source>
      <translation>首次点击</translation>
    </message>
    <message>
      <source>{n} clue decides every mine.</source>
      <translation>{n} 条线索就能确定所有的雷。</translation>
    </message>
    <message>
      <source>{n} clues decide every mine.</source>
      <translation>{n} 条线索就能确定所有的雷。</translation>
    </message>
    <message>
      <source>Clues</source>
      <translation>线索</translation>
    </message>
    <message>
      <source>Choose the clues</source>
      <translation>选择线索</translation>
    </message>
    <message>
      <source>Keeps every mine, and spares locked cells. Each try gives other clues.</source>
      <translation>保留所有的雷，不改动锁定的格子。每次尝试都会给出不同的线索。</translation>
    </message>
    <message>
      <source>Turn into an ordinary board</source>
      <translation>转为普通盘面</translation>
    </message>
    <message>
      <source>Unique</source>
      <translation>解唯一</translation>
    </message>
    <message>
      <source>Not unique</source>
      <translation>解不唯一</translation>
    </message>
    <message>
      <source>New pencil puzzle</source>
      <translation>新建纸笔谜题</translation>
    </message>
    <message>
      <source>New Minesweeper board</source>
      <translation>新建扫雷盘面</translation>
    </message>
    <message>
      <source>Blank, with no mine</source>
      <translation>空白，没有雷</translation>
    </message>
    <message>
      <source>Clue</source>
      <translation>线索</translation>
    </message>
    <message>
      <source>No clues yet</source>
      <translation>还没有线索</translation>
    </message>
    <message>
      <source>Paint the mines, then choose the clues.</source>
      <translation>先画出雷，再选择线索。</translation>
    </message>
    <message>
      <source>Right click, F</source>
      <translation>右键、F</translation>
    </message>
    <message>
      <source>Mark a mine</source>
      <translation>标记为雷</translation>
    </message>
    <message>
      <source>Left click, Space, Enter</source>
      <translation>左键、空格、Enter</translation>
    </message>
    <message>
      <source>Mark a safe cell</source>
      <translation>标记为安全</translation>
    </message>
    <message>
      <source>The same, on a number</source>
      <translation>同样的操作，用在数字上</translation>
    </message>
    <message>
      <source>Mark around a number that leaves no choice</source>
      <translation>标记已无其他可能的数字周围的格子</translation>
    </message>
    <message>
      <source>Delete, Backspace</source>
      <translation>Delete、Backspace</translation>
    </message>
    <message>
      <source>Erase a mark</source>
      <translation>擦除标记</translation>
    </message>
    <message>
      <source>Space plays the deductions back. Left and right go one step.</source>
      <translation>空格回放推理过程，左右方向键单步查看。</translation>
    </message>
    <message>
      <source>F2 starts again, and Ctrl+Z takes the last mark back.</source>
      <translation>F2 重新开始，Ctrl+Z 撤销上一个标记。</translation>
    </message>
    <message>
      <source>Right click or F marks a mine. Left click or Space marks a safe cell.</source>
      <translation>右键或 F 标记为雷，左键或空格标记为安全。</translation>
    </message>
    <message>
      <source>Solved</source>
      <translation>已解出</translation>
    </message>
    <message>
      <source>Every mine is marked.</source>
      <translation>所有的雷都标出来了。</translation>
    </message>
    <message>
      <source>The framed numbers can no longer be met.</source>
      <translation>框出的数字已无法满足。</translation>
    </message>
    <message>
      <source>More mines are marked than the board has.</source>
      <translation>标出的雷比盘面上的雷还多。</translation>
    </message>
    <message>
      <source>Too few cells are left for the mines.</source>
      <translation>剩下的格子放不下其余的雷。</translation>
    </message>
    <message>
      <source>One of several</source>
      <translation>多个解之一</translation>
    </message>
    <message>
      <source>This step</source>
      <translation>这一步</translation>
    </message>
    <message>
      <source>To correct a cell, choose it and then what it is, or type 0 to 8, . or F.</source>
      <translation>要更正格子，先选中它，再选它的内容，或键入 0 到 8、. 或 F。</translation>
    </message>
    <message>
      <source>The dark cells become mines. Design then helps to make the board fair.</source>
      <translation>深色格子会变成地雷。之后可在设计模式中把盘面改得无需猜测。</translation>
    </message>
    <message>
      <source>What the chosen cell is</source>
      <translation>所选格子的内容</translation>
    </message>
    <message>
      <source>&amp;All that look alike: {count}</source>
      <translation>所有相似的格子(&amp;A)：{count}</translation>
    </message>
    <message>
      <source>More mines</source>
      <translation>更多地雷</translation>
    </message>
    <message>
      <source>Cut out along the outline</source>
      <translation>沿轮廓裁剪</translation>
    </message>
    <message>
      <source>Open cell</source>
      <translation>已翻开的格子</translation>
    </message>
    <message>
      <source>Covered</source>
      <translation>未翻开</translation>
    </message>
    <message>
      <source>{size} Earlier corrections were used.</source>
      <translation>{size} 已沿用先前的更正。</translation>
    </message>
    <message>
      <source>Fewer mines</source>
      <translation>更少地雷</translation>
    </message>
    <message>
      <source>Open a cell</source>
      <translation>翻开格子</translation>
    </message>
    <message>
      <source>Place or remove a flag</source>
      <translation>插旗或取消插旗</translation>
    </message>
    <message>
      <source>Both buttons, middle click, Shift+click, Space</source>
      <translation>左右键同按、中键、Shift+单击、空格</translation>
    </message>
    <message>
      <source>Open around a number that has all its flags</source>
      <translation>双击：数字周围的旗已插齐时，翻开其余格子</translation>
    </message>
    <message>
      <source>Ctrl+click, F</source>
      <translation>Ctrl+单击、F</translation>
    </message>
    <message>
      <source>Flag around a number that needs all its covered cells</source>
      <translation>数字周围未翻开的格子全是雷时，全部插旗</translation>
    </message>
    <message>
      <source>Arrow keys, Home, End</source>
      <translation>方向键、Home、End</translation>
    </message>
    <message>
      <source>Move the keyboard cursor</source>
      <translation>移动键盘光标</translation>
    </message>
    <message>
      <source>A game with help sets no record, and ends a streak.</source>
      <translation>用了帮助的对局不计纪录，并会中断连胜。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Must I guess?</source>
      <translation>必须猜吗？</translation>
    </message>
    <message>
      <source>Study</source>
      <translation>研究</translation>
    </message>
    <message>
      <source>Review efficiency</source>
      <translation>复盘效率</translation>
    </message>
    <message>
      <source>Show mines</source>
      <translation>显示地雷</translation>
    </message>
    <message>
      <source>That would give the mines away, and this game could no longer count as a win.</source>
      <translation>这会暴露地雷的位置，本局将不能再算作胜局。</translation>
    </message>
    <message>
      <source>No record: this game had help.</source>
      <translation>不计纪录：本局使用了辅助。</translation>
    </message>
    <message>
      <source>No record: a move was taken back.</source>
      <translation>不计纪录：本局撤销过操作。</translation>
    </message>
    <message>
      <source>No record: this game's 3BV was chosen.</source>
      <translation>不计纪录：本局指定了 3BV。</translation>
    </message>
    <message>
      <source>No record: this board was seen or shared.</source>
      <translation>不计纪录：此盘面已被看过或分享过。</translation>
    </message>
    <message>
      <source>Left opens, right flags, both buttons or the middle one open around a number.</source>
      <translation>左键翻开，右键插旗，在数字上双击（左右键同按）或按中键翻开周围。</translation>
    </message>
    <message>
      <source>Looking for such a board. F2 cancels.</source>
      <translation>正在寻找这样的盘面。按 F2 取消。</translation>
    </message>
    <message>
      <source>Cleared in par</source>
      <translation>以最优点击数完成</translation>
    </message>
    <message>
      <source>Ctrl+Z brings back the game that you left.</source>
      <translation>按 Ctrl+Z 可回到刚才离开的对局。</translation>
    </message>
    <message>
      <source>Shift+F2 brings back the game that you left.</source>
      <translation>按 Shift+F2 可回到刚才离开的对局。</translation>
    </message>
    <message>
      <source>F2 starts again, R reviews this game, and Ctrl+Z takes the last click back.</source>
      <translation>F2 重新开始，R 复盘本局，Ctrl+Z 撤销上一次点击。</translation>
    </message>
    <message>
      <source>Click any cell: the first click is safe. Arrows, Space and F play too.</source>
      <translation>单击任意格子，首次点击必定安全。也可用方向键、空格和 F 操作。</translation>
    </message>
    <message>
      <source>Start at the cell with the green cross.</source>
      <translation>从有绿叉的格子开始。</translation>
    </message>
    <message>
      <source>Left opens, right flags, and a left click on a number opens around it.</source>
      <translation>左键翻开，右键插旗，左击数字翻开周围。</translation>
    </message>
    <message>
      <source>Ctrl+Z brings it back, as you left it.</source>
      <translation>按 Ctrl+Z 可原样恢复。</translation>
    </message>
    <message>
      <source>The next board will have a 3BV of {low} to {high}, and set no record.</source>
      <translation>下一个盘面的 3BV 将在 {low} 到 {high} 之间，不计纪录。</translation>
    </message>
    <message>
      <source>{key} hides this panel, to make room for the board.</source>
      <translation>按 {key} 隐藏此面板，为盘面腾出空间。</translation>
    </message>
    <message>
      <source>Paused</source>
      <translation>已暂停</translation>
    </message>
    <message>
      <source>Click the board or press P to go on.</source>
      <translation>单击盘面或按 P 继续。</translation>
    </message>
    <message>
      <source>Loading…</source>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>Dealing…</source>
      <translation>正在布雷…</translation>
    </message>
    <message>
      <source>No board was dealt</source>
      <translation>未能生成盘面</translation>
    </message>
    <message>
      <source>Playing for par</source>
      <translation>挑战最优点击数</translation>
    </message>
    <message>
      <source>On course for par</source>
      <translation>仍可达到最优</translation>
    </message>
    <message>
      <source>No click has cost anything so far.</source>
      <translation>到目前为止没有任何损失。</translation>
    </message>
    <message>
      <source>The best that you can still do is {total}.</source>
      <translation>现在最少还能以 {total} 次完成。</translation>
    </message>
    <message>
      <source>This game</source>
      <translation>本局</translation>
    </message>
    <message>
      <source>3BV is the fewest left clicks that clear the board, and efficiency is 3BV per click. Par is the fewest with flags and chords, and ZiNi a quick estimate of it. They are hidden during a fair game, since they give cells away.</source>
      <translation>3BV 是只用左键完成盘面的最少点击数，效率是每次点击完成的 3BV。最优点击数是使用插旗和双击时的最少点击数，ZiNi 是它的快速估计。它们会泄露格子的信息，所以在公平对局中隐藏。</translation>
    </message>
    <message>
      <source>A wasted click changed nothing.</source>
      <translation>无效点击没有改变任何东西。</translation>
    </message>
    <message>
      <source>Clicks: {split}; {wasted} wasted</source>
      <translation>点击：{split}；无效 {wasted}</translation>
    </message>
    <message>
      <source>You took {clicks}; par is {par}.</source>
      <translation>你用了 {clicks}；最优是 {par}。</translation>
    </message>
    <message>
      <source>A game for par stays out of the records.</source>
      <translation>挑战最优点击数的对局不计纪录。</translation>
    </message>
    <message>
      <source>Last game given up</source>
      <translation>已放弃上一局</translation>
    </message>
    <message>
      <source>A wide board</source>
      <translation>盘面较宽</translation>
    </message>
    <message>
      <source>New best time: {time}</source>
      <translation>新纪录：{time}</translation>
    </message>
    <message>
      <source>{clicks} over par</source>
      <translation>比最优多 {clicks}</translation>
    </message>
    <message>
      <source>{clicks} so far; par is {par}.</source>
      <translation>已用 {clicks}；最优是 {par}。</translation>
    </message>
    <message>
      <source>Still searching…</source>
      <translation>仍在搜索…</translation>
    </message>
    <message>
      <source>Do it anyway</source>
      <translation>仍然继续</translation>
    </message>
    <message>
      <source>Cleared, {clicks} over par</source>
      <translation>完成，比最优多 {clicks}</translation>
    </message>
    <message>
      <source>ZiNi</source>
      <translation>ZiNi</translation>
    </message>
    <message>
      <source>You made {clicks}; par is {par}.</source>
      <translation>你点了 {clicks}；最优是 {par}。</translation>
    </message>
    <message>
      <source>Par is {fewest}. Before the mine, you could still have finished in {total}.</source>
      <translation>最优步数是 {fewest}。踩雷之前，你还能用 {total} 次完成。</translation>
    </message>
    <message>
      <source>Par is {fewest}. Before the mine, it was still within your reach.</source>
      <translation>最优步数是 {fewest}。踩雷之前，你仍有机会达到。</translation>
    </message>
    <message>
      <source>Type a number, . or F. Enter: next row. Backspace: back. Ctrl+Enter: the board ends here.</source>
      <translation>输入数字、. 或 F。Enter：下一行。Backspace：退回。Ctrl+Enter：盘面到此为止。</translation>
    </message>
    <message>
      <source>Paint, or type row by row: a number, . for covered, F for a flag. The board grows as you type.</source>
      <translation>可以绘制，也可以逐行输入：数字，. 表示未翻开，F 表示旗。盘面会随输入扩大。</translation>
    </message>
    <message>
      <source>How many mines are there, with the flagged ones?</source>
      <translation>一共有多少颗雷（含已插旗的）？</translation>
    </message>
    <message>
      <source>Mines in all</source>
      <translation>总雷数</translation>
    </message>
    <message>
      <source>{n} mine, the standard</source>
      <translation>标准的 {n} 颗雷</translation>
    </message>
    <message>
      <source>{n} mines, the standard</source>
      <translation>标准的 {n} 颗雷</translation>
    </message>
    <message>
      <source>End the board here</source>
      <translation>盘面到此为止</translation>
    </message>
    <message>
      <source>Flags are not trusted: they count as covered cells.</source>
      <translation>旗不作为依据，一律视为未翻开的格子。</translation>
    </message>
    <message>
      <source>Analysis</source>
      <translation>分析</translation>
    </message>
    <message>
      <source>Resize</source>
      <translation>调整大小</translation>
    </message>
    <message>
      <source>{n} other cell is safe anyway.</source>
      <translation>另有 {n} 格无论如何都安全。</translation>
    </message>
    <message>
      <source>{n} other cells are safe anyway.</source>
      <translation>另有 {n} 格无论如何都安全。</translation>
    </message>
    <message>
      <source>The last row is full. Enter adds another.</source>
      <translation>最后一行已满。按 Enter 添加一行。</translation>
    </message>
    <message>
      <source>{key} was not typed: use a number, . or F. Esc ends the typing.</source>
      <translation>未输入 {key}：请使用数字、. 或 F。按 Esc 结束输入。</translation>
    </message>
    <message>
      <source>The mine total is not known. Safe means safe for every total, and chances are rough.</source>
      <translation>总雷数未知。“安全”指无论总雷数是多少都安全，概率只是估计。</translation>
    </message>
    <message>
      <source>Left click or Space picks a safe cell. Right click or F flags a certain mine.</source>
      <translation>左键或空格选出安全格。右键或 F 给确定的雷插旗。</translation>
    </message>
    <message>
      <source>Click one that can be proven safe.</source>
      <translation>点击一个可以证明安全的格子。</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>The cell turned out to be</source>
      <translation>这一格翻开后是</translation>
    </message>
    <message>
      <source>Choose a cell and type its number. Space asks whether it is safe.</source>
      <translation>选中一格并输入它的数字。按空格键询问它是否安全。</translation>
    </message>
    <message>
      <source>A game that you lose while a safe cell is there will come up here.</source>
      <translation>明明有安全格却输掉的对局会出现在这里。</translation>
    </message>
    <message>
      <source>H tells whether you must guess, then where to look, and then why.</source>
      <translation>按 H 先告诉你是否必须猜，再指出该看哪里，最后说明原因。</translation>
    </message>
    <message>
      <source>First settle the mine total, above. Then click one that can be proven safe.</source>
      <translation>先在上方确定地雷总数，再点击一个能证明安全的格子。</translation>
    </message>
    <message>
      <source>Which cell is safe?</source>
      <translation>哪一格是安全的？</translation>
    </message>
    <message>
      <source>Next position</source>
      <translation>下一题</translation>
    </message>
    <message>
      <source>Drill</source>
      <translation>练习</translation>
    </message>
    <message>
      <source>Practice</source>
      <translation>练习内容</translation>
    </message>
    <message>
      <source>F1 shows the patterns.</source>
      <translation>按 F1 查看各种定式。</translation>
    </message>
    <message>
      <source>Right first time</source>
      <translation>一次答对</translation>
    </message>
    <message>
      <source>With earlier visits</source>
      <translation>累计</translation>
    </message>
    <message>
      <source>No such game yet</source>
      <translation>还没有这样的对局</translation>
    </message>
    <message>
      <source>Stuck?</source>
      <translation>卡住了？</translation>
    </message>
    <message>
      <source>Quiz</source>
      <translation>测验</translation>
    </message>
    <message>
      <source>This is hindsight: it knows where the mines are. A better click may have been a guess at the time.</source>
      <translation>这是事后分析：它知道雷的位置。更好的点击在当时可能只是猜测。</translation>
    </message>
    <message>
      <source>Sees only what a player would, and may guess.</source>
      <translation>只看玩家能看到的信息，可能需要猜。</translation>
    </message>
    <message>
      <source>Recording</source>
      <translation>录像</translation>
    </message>
    <message>
      <source>Solve by logic</source>
      <translation>按逻辑求解</translation>
    </message>
    <message>
      <source>Fewest clicks</source>
      <translation>最少点击</translation>
    </message>
    <message>
      <source>Next guess</source>
      <translation>下一次猜测</translation>
    </message>
    <message>
      <source>Drill the weakest pattern</source>
      <translation>练习最薄弱的定式</translation>
    </message>
    <message>
      <source>Figures with ~ are estimates: this position is too large to count exactly.</source>
      <translation>带 ~ 的是估计值：此局面太大，无法精确计算。</translation>
    </message>
    <message>
      <source>Space plays or pauses, the arrow keys step, and N finds the next guess.</source>
      <translation>空格播放或暂停，方向键逐步查看，N 跳到下一次猜测。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Marks each click that made the best total worse, and shows a better one.</source>
      <translation>标出每次使最佳总数变差的点击，并给出更好的一步。</translation>
    </message>
    <message>
      <source>Search on</source>
      <translation>继续搜索</translation>
    </message>
    <message>
      <source>Watch opening</source>
      <translation>观看开空</translation>
    </message>
    <message>
      <source>Longest pause</source>
      <translation>最长停顿</translation>
    </message>
    <message>
      <source>Analyze this position</source>
      <translation>分析此局面</translation>
    </message>
    <message>
      <source>Space plays or pauses, and the arrow keys step.</source>
      <translation>空格播放或暂停，方向键单步。</translation>
    </message>
    <message>
      <source>Space plays or pauses, the arrow keys step, and N finds the next costly click.</source>
      <translation>空格播放或暂停，方向键单步，N 跳到下一次有损失的点击。</translation>
    </message>
    <message>
      <source>No costly click has been found in this game.</source>
      <translation>这一局没有发现有损失的点击。</translation>
    </message>
    <message>
      <source>No guess has been found in this game.</source>
      <translation>本局未发现猜测。</translation>
    </message>
    <message>
      <source>Shows how this click's opening spreads, one cell of the queue at a time.</source>
      <translation>按队列逐格演示这次点击如何开空。</translation>
    </message>
    <message>
      <source>Goes to the clicks that took longest, in turn.</source>
      <translation>依次跳到耗时最长的点击。</translation>
    </message>
    <message>
      <source>Solving</source>
      <translation>求解中</translation>
    </message>
    <message>
      <source>Next loss</source>
      <translation>下一处损失</translation>
    </message>
    <message>
      <source>Missed: {pattern}. Drill it</source>
      <translation>漏看：{pattern}。去练习</translation>
    </message>
    <message>
      <source>Slowest: {pattern}. Drill it</source>
      <translation>最慢：{pattern}。去练习</translation>
    </message>
    <message>
      <source>Nothing to replay</source>
      <translation>没有可回放的内容</translation>
    </message>
    <message>
      <source>Play a game, or press F5 to watch the solver play one.</source>
      <translation>先玩一局，或按 F5 观看求解器扫雷。</translation>
    </message>
    <message>
      <source>Nothing to replay yet</source>
      <translation>还没有可回放的内容</translation>
    </message>
    <message>
      <source>{lost}, in {n} place</source>
      <translation>{lost}，共 {n} 处</translation>
    </message>
    <message>
      <source>{lost}, in {n} places</source>
      <translation>{lost}，共 {n} 处</translation>
    </message>
    <message>
      <source>{steps} + {wasted} wasted</source>
      <translation>{steps} + {wasted} 次无效</translation>
    </message>
    <message>
      <source>Guesses</source>
      <translation>猜测次数</translation>
    </message>
    <message>
      <source>Clicks lost</source>
      <translation>损失的点击</translation>
    </message>
    <message>
      <source>Clicks {first} to {last}: {lost} lost</source>
      <translation>第 {first} 至 {last} 次点击：损失 {lost}</translation>
    </message>
    <message>
      <source>Click {first}: {lost} lost</source>
      <translation>第 {first} 次点击：损失 {lost}</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>{forced} forced, {needless} needless</source>
      <translation>被迫 {forced} 次，无谓 {needless} 次</translation>
    </message>
    <message>
      <source>Luck</source>
      <translation>运气</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>{chance} to survive them</source>
      <translation>全部猜中的概率 {chance}</translation>
    </message>
    <message>
      <source>Pencil · {n} mine</source>
      <translation>纸笔 · {n} 颗雷</translation>
    </message>
    <message>
      <source>Pencil · {n} mines</source>
      <translation>纸笔 · {n} 颗雷</translation>
    </message>
    <message>
      <source>{n} replay was added.</source>
      <translation>已添加 {n} 个录像。</translation>
    </message>
    <message>
      <source>{n} replays were added.</source>
      <translation>已添加 {n} 个录像。</translation>
    </message>
    <message>
      <source>Skipped, with no readable game: {count} ({names}).</source>
      <translation>因没有可读取的对局而跳过：{count} 个（{names}）。</translation>
    </message>
    <message>
      <source>{result}, imported</source>
      <translation>{result}（导入）</translation>
    </message>
    <message>
      <source>{result}, imported, not counted</source>
      <translation>{result}（导入，不计入）</translation>
    </message>
    <message>
      <source>Each dealt board counts once, from its first click. Help, undo or a look at its mines make the game aided: it ends a streak, and is no win in the win rate.</source>
      <translation>每个随机盘面从第一次点击起计一局。使用辅助、撤销或查看地雷都算有辅助：会中断连胜，且不计入胜率中的胜局。</translation>
    </message>
    <message>
      <source>From your last game.</source>
      <translation>根据你最近的一局。</translation>
    </message>
    <message>
      <source>From your last {n} games.</source>
      <translation>根据你最近的 {n} 局。</translation>
    </message>
    <message>
      <source>Median of each week</source>
      <translation>每周中位数</translation>
    </message>
    <message>
      <source>Wins without help show here.</source>
      <translation>无辅助的胜局会显示在这里。</translation>
    </message>
    <message>
      <source>Your best time</source>
      <translation>你的最快一局</translation>
    </message>
    <message>
      <source>Importing replays…</source>
      <translation>正在导入录像…</translation>
    </message>
    <message>
      <source>3BV/s</source>
      <translation>3BV/s</translation>
    </message>
    <message>
      <source>Minesweeper statistics</source>
      <translation>扫雷统计</translation>
    </message>
    <message>
      <source>Kind of game</source>
      <translation>对局类型</translation>
    </message>
    <message>
      <source>Won of the last {n}</source>
      <translation>最近 {n} 局胜率</translation>
    </message>
    <message>
      <source>Mean time, last {n} wins</source>
      <translation>最近 {n} 胜平均用时</translation>
    </message>
    <message>
      <source>Mean 3BV/s, last {n} wins</source>
      <translation>最近 {n} 胜平均 3BV/s</translation>
    </message>
    <message>
      <source>Import replays…</source>
      <translation>导入录像…</translation>
    </message>
    <message>
      <source>Import a folder…</source>
      <translation>导入文件夹…</translation>
    </message>
    <message>
      <source>Painted and loaded boards</source>
      <translation>自绘和导入的盘面</translation>
    </message>
    <message>
      <source>Coach</source>
      <translation>教练</translation>
    </message>
    <message>
      <source>{missed} of {met} missed, {time}</source>
      <translation>{met} 次中漏看 {missed} 次，{time}</translation>
    </message>
    <message>
      <source>Solved 3BV</source>
      <translation>已完成 3BV</translation>
    </message>
    <message>
      <source>The recording of this game is damaged.</source>
      <translation>本局的录像已损坏。</translation>
    </message>
    <message>
      <source>Chart of winning times</source>
      <translation>获胜用时图表</translation>
    </message>
    <message>
      <source>Recently</source>
      <translation>近期</translation>
    </message>
    <message>
      <source>Best</source>
      <translation>最佳</translation>
    </message>
    <message>
      <source>Needless losses</source>
      <translation>无谓的失败</translation>
    </message>
    <message>
      <source>Patterns that you miss or are slow on show here.</source>
      <translation>你漏看或较慢的定式会显示在这里。</translation>
    </message>
    <message>
      <source>Chart of solved 3BV over time</source>
      <translation>已完成 3BV 随时间变化的图表</translation>
    </message>
    <message>
      <source>Left + right + chords</source>
      <translation>左键 + 右键 + 双击</translation>
    </message>
    <message>
      <source>Of those, wasted</source>
      <translation>其中无效点击</translation>
    </message>
    <message>
      <source>Already in the history: {count}.</source>
      <translation>历史中已有：{count} 个。</translation>
    </message>
    <message>
      <source>Minesweeper board of the day</source>
      <translation>扫雷每日一题</translation>
    </message>
    <message>
      <source>Minesweeper drills</source>
      <translation>扫雷练习</translation>
    </message>
    <message>
      <source>Minesweeper samples</source>
      <translation>扫雷示例</translation>
    </message>
    <message>
      <source>Minesweeper cell size</source>
      <translation>扫雷格子大小</translation>
    </message>
    <message>
      <source>Minesweeper board…</source>
      <translation>扫雷盘面…</translation>
    </message>
    <message>
      <source>Play Minesweeper</source>
      <translation>玩扫雷</translation>
    </message>
    <message>
      <source>Paint a Minesweeper board</source>
      <translation>绘制扫雷盘面</translation>
    </message>
    <message>
      <source>Pencil puzzle…</source>
      <translation>纸笔谜题…</translation>
    </message>
    <message>
      <source>One line of text, which gives nothing of the board away.</source>
      <translation>一行文字，不会泄露盘面的任何内容。</translation>
    </message>
    <message>
      <source>Custom game</source>
      <translation>自定义游戏</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Copy result</source>
      <translation>复制成绩</translation>
    </message>
    <message>
      <source>Copied: {text}</source>
      <translation>已复制：{text}</translation>
    </message>
    <message>
      <source>aided</source>
      <translation>有辅助</translation>
    </message>
    <message>
      <source>The start stays as it was: it cannot be on a hole or a mine.</source>
      <translation>起点保持不变：它不能位于空洞或地雷上。</translation>
    </message>
    <message>
      <source>Move the start</source>
      <translation>移动起点</translation>
    </message>
    <message>
      <source>Right click picks a color.</source>
      <translation>右键可取色。</translation>
    </message>
    <message>
      <source>Arrow keys and Space work too.</source>
      <translation>也可以用方向键和空格键。</translation>
    </message>
    <message>
      <source>Arrow keys move. Space begins, and Space ends. Esc cancels.</source>
      <translation>方向键移动。按空格键开始，再按一次结束。Esc 取消。</translation>
    </message>
    <message>
      <source>Arrow keys move. Space uses the tool. Shift+Space begins a stroke.</source>
      <translation>方向键移动。空格键使用工具。Shift+空格键开始一笔。</translation>
    </message>
    <message>
      <source>No symmetry</source>
      <translation>不对称</translation>
    </message>
    <message>
      <source>Mirror left and right</source>
      <translation>左右对称</translation>
    </message>
    <message>
      <source>Mirror top and bottom</source>
      <translation>上下对称</translation>
    </message>
    <message>
      <source>Mirror both ways</source>
      <translation>上下左右对称</translation>
    </message>
    <message>
      <source>Half turn</source>
      <translation>中心对称</translation>
    </message>
    <message>
      <source>Thirds of a turn</source>
      <translation>三重旋转</translation>
    </message>
    <message>
      <source>Quarter turns</source>
      <translation>四重旋转</translation>
    </message>
    <message>
      <source>Sixths of a turn</source>
      <translation>六重旋转</translation>
    </message>
    <message>
      <source>Fills the selection, or the whole board, and spares holes and locked cells.</source>
      <translation>填充选区或整个盘面，空洞和锁定的格子不变。</translation>
    </message>
    <message>
      <source>Trim to the outline</source>
      <translation>裁剪到轮廓</translation>
    </message>
    <message>
      <source>Acts on the selection, or on the whole board.</source>
      <translation>作用于选区；没有选区时作用于整个盘面。</translation>
    </message>
    <message>
      <source>Paint</source>
      <translation>颜料</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>A note for the player</source>
      <translation>给玩家的备注</translation>
    </message>
    <message>
      <source>Next symmetry</source>
      <translation>下一种对称方式</translation>
    </message>
    <message>
      <source>Select all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Clear cells</source>
      <translation>清除格子</translation>
    </message>
    <message>
      <source>Lock cells</source>
      <translation>锁定格子</translation>
    </message>
    <message>
      <source>Unlock cells</source>
      <translation>解锁格子</translation>
    </message>
    <message>
      <source>Random fill</source>
      <translation>随机填充</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Symmetry</source>
      <translation>对称</translation>
    </message>
    <message>
      <source>Size and tiling…</source>
      <translation>大小和格子形状…</translation>
    </message>
    <message>
      <source>Flip left to right</source>
      <translation>水平翻转</translation>
    </message>
    <message>
      <source>Flip top to bottom</source>
      <translation>垂直翻转</translation>
    </message>
    <message>
      <source>Rotate</source>
      <translation>旋转</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>选区</translation>
    </message>
    <message>
      <source>Tool</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Size and tiling</source>
      <translation>大小和格子形状</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Keep the drawing in the center</source>
      <translation>保持图案居中</translation>
    </message>
    <message>
      <source>The drawing is stretched over the new cells.</source>
      <translation>图案会拉伸到新的格子上。</translation>
    </message>
    <message>
      <source>Drag to paint. Shift+click draws a line from the last cell.</source>
      <translation>拖动以绘制。Shift+单击可从上一格画直线。</translation>
    </message>
    <message>
      <source>Drag to draw a line.</source>
      <translation>拖动以画直线。</translation>
    </message>
    <message>
      <source>Drag to fill a rectangle. Shift makes it a square.</source>
      <translation>拖动以填充矩形。按住 Shift 画正方形。</translation>
    </message>
    <message>
      <source>Click to fill an area.</source>
      <translation>单击以填充一片区域。</translation>
    </message>
    <message>
      <source>Click a cell to repaint every cell like it.</source>
      <translation>单击一格，替换所有与它相同的格子。</translation>
    </message>
    <message>
      <source>Click a cell to paint with what it holds.</source>
      <translation>单击一格，取它的内容作为颜料。</translation>
    </message>
    <message>
      <source>Drag to select, then drag the selection to move it. Esc clears it.</source>
      <translation>拖动以选择，再拖动选区以移动。按 Esc 取消选择。</translation>
    </message>
    <message>
      <source>Click the cell where play starts.</source>
      <translation>单击要作为起点的格子。</translation>
    </message>
    <message>
      <source>Drag to lock or unlock cells against automatic changes. Ctrl+click takes all cells alike.</source>
      <translation>拖动以锁定或解锁格子，锁定后不会被自动改动。Ctrl+单击作用于所有相同的格子。</translation>
    </message>
    <message>
      <source>Drag to move a zoomed board. Ctrl+wheel zooms.</source>
      <translation>拖动以移动放大后的盘面。Ctrl+滚轮缩放。</translation>
    </message>
    <message>
      <source>Brush</source>
      <translation>画笔</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>直线</translation>
    </message>
    <message>
      <source>Rectangle</source>
      <translation>矩形</translation>
    </message>
    <message>
      <source>Bucket</source>
      <translation>油漆桶</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Picker</source>
      <translation>吸管</translation>
    </message>
    <message>
      <source>Select and move</source>
      <translation>选择并移动</translation>
    </message>
    <message>
      <source>Set the start</source>
      <translation>设置起点</translation>
    </message>
    <message>
      <source>Lock</source>
      <translation>锁定</translation>
    </message>
    <message>
      <source>Pan</source>
      <translation>平移</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>drawing needs Qt, which cannot be loaded: {cause}</source>
      <translation>绘图需要 Qt，但无法加载：{cause}</translation>
    </message>
    <message>
      <source>Solutions</source>
      <translation>答案</translation>
    </message>
    <message>
      <source>By {author}</source>
      <translation>作者：{author}</translation>
    </message>
    <message>
      <source>No font on this computer has these characters, so they show as boxes: {signs}</source>
      <translation>这台电脑上没有字体包含这些字符，它们会显示为方框：{signs}</translation>
    </message>
    <message>
      <source>The preview could give the game away, so it shows only in Design.</source>
      <translation>预览可能泄露答案，因此只在设计模式下显示。</translation>
    </message>
    <message>
      <source>Try it in a browser, to see the page as its players will.</source>
      <translation>在浏览器中试玩，即可看到玩家所见的页面。</translation>
    </message>
    <message>
      <source>{width} × {height} pixels</source>
      <translation>{width} × {height} 像素</translation>
    </message>
    <message>
      <source>The first {n} levels</source>
      <translation>前 {n} 关</translation>
    </message>
    <message>
      <source>A binary file of {n} bytes</source>
      <translation>{n} 字节的二进制文件</translation>
    </message>
    <message>
      <source>This is the board as it is on screen. For the puzzle itself, export from Design.</source>
      <translation>这是屏幕上当前的盘面。要导出谜题本身，请在“设计”中导出。</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Other format</source>
      <translation>其他格式</translation>
    </message>
    <message>
      <source>With solutions</source>
      <translation>包含答案</translation>
    </message>
    <message>
      <source>With hints for Minesweeper</source>
      <translation>包含扫雷提示</translation>
    </message>
    <message>
      <source>For a black and white printer</source>
      <translation>用于黑白打印</translation>
    </message>
    <message>
      <source>Cell size</source>
      <translation>格子大小</translation>
    </message>
    <message>
      <source>Levels to a page</source>
      <translation>每页关数</translation>
    </message>
    <message>
      <source>Add the missing clues, and print as a pencil puzzle</source>
      <translation>补上缺少的线索，按纸笔谜题打印</translation>
    </message>
    <message>
      <source>Only the export changes, and not your board.</source>
      <translation>只改变导出的文件，不改变你的盘面。</translation>
    </message>
    <message>
      <source>Review and fix…</source>
      <translation>查看并修复…</translation>
    </message>
    <message>
      <source>Copy as text</source>
      <translation>复制为文本</translation>
    </message>
    <message>
      <source>Try in a browser</source>
      <translation>在浏览器中试玩</translation>
    </message>
    <message>
      <source>Drawing the preview…</source>
      <translation>正在绘制预览…</translation>
    </message>
    <message>
      <source>the page could not be opened in a browser</source>
      <translation>无法在浏览器中打开网页</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>For another program</source>
      <translation>供其他程序使用</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Check before publishing: {result}</source>
      <translation>发布前检查：{result}</translation>
    </message>
    <message>
      <source>All {n} levels</source>
      <translation>全部 {n} 关</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Page {page} of {count}</source>
      <translation>第 {page} 页，共 {count} 页</translation>
    </message>
    <message>
      <source>{n} pixels</source>
      <translation>{n} 像素</translation>
    </message>
    <message>
      <source>Solved {done} of {total}</source>
      <translation>已求解 {done} / {total}</translation>
    </message>
    <message>
      <source>Limit below par</source>
      <translation>上限低于最优步数</translation>
    </message>
    <message>
      <source>Solving all levels</source>
      <translation>正在求解所有关卡</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Move level</source>
      <translation>移动关卡</translation>
    </message>
    <message>
      <source>Pack details</source>
      <translation>关卡包信息</translation>
    </message>
    <message>
      <source>{remark}: {levels}.</source>
      <translation>{remark}：{levels}。</translation>
    </message>
    <message>
      <source>Par not proven</source>
      <translation>最优步数未证明</translation>
    </message>
    <message>
      <source>Par {least} to {most}</source>
      <translation>最优 {least}～{most} 步</translation>
    </message>
    <message>
      <source>between {least} and {most}</source>
      <translation>{least} 到 {most} 之间</translation>
    </message>
    <message>
      <source>The best is between {least} and {most}.</source>
      <translation>最优步数在 {least} 到 {most} 之间。</translation>
    </message>
    <message>
      <source>Par {par}</source>
      <translation>最优 {par} 步</translation>
    </message>
    <message>
      <source>The settings were damaged and have been reset. The old file is {path}</source>
      <translation>设置文件已损坏，设置已重置。原文件保留为 {path}</translation>
    </message>
    <message>
      <source>New results cannot be written to {name}: {cause}</source>
      <translation>新的成绩无法写入 {name}：{cause}</translation>
    </message>
    <message>
      <source>{name} was damaged. All sound results are kept. The old file is {path}</source>
      <translation>{name} 已损坏，完好的成绩均已保留。原文件保留为 {path}</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Animate moves</source>
      <translation>显示每步的动画</translation>
    </message>
    <message>
      <source>Classic look</source>
      <translation>经典外观</translation>
    </message>
    <message>
      <source>Side panel</source>
      <translation>侧边栏</translation>
    </message>
    <message>
      <source>Show each color's symbol on its cells</source>
      <translation>在格子上显示颜色符号</translation>
    </message>
    <message>
      <source>Show par as the goal while playing</source>
      <translation>游玩时以最优步数为目标</translation>
    </message>
    <message>
      <source>Memory for all searches</source>
      <translation>所有搜索共用的内存</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>{n} fault</source>
      <translation>{n} 个问题</translation>
    </message>
    <message>
      <source>{n} faults</source>
      <translation>{n} 个问题</translation>
    </message>
    <message>
      <source>No faults found</source>
      <translation>未发现问题</translation>
    </message>
    <message>
      <source>{n} warning</source>
      <translation>{n} 条提醒</translation>
    </message>
    <message>
      <source>{n} warnings</source>
      <translation>{n} 条提醒</translation>
    </message>
    <message>
      <source>Fault</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Warning</source>
      <translation>提醒</translation>
    </message>
    <message>
      <source>Check before publishing</source>
      <translation>发布前检查</translation>
    </message>
    <message>
      <source>Shown before the first level</source>
      <translation>显示在第一关之前</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Introduction</source>
      <translation>简介</translation>
    </message>
    <message>
      <source>A level's own title and note are in Design's panel.</source>
      <translation>关卡自己的标题和备注在设计模式的面板中。</translation>
    </message>
    <message>
      <source>The chart shows how hard each level is. Click a level or a bar to go to it.</source>
      <translation>图表显示各关的难度。点击关卡或柱条可转到该关。</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>总览</translation>
    </message>
    <message>
      <source>Step {step} of {length}</source>
      <translation>第 {step} / {length} 步</translation>
    </message>
    <message>
      <source>Drag around the part that you want, or drag the frame's sides. Arrow keys move its top left corner, and with Shift its bottom right.</source>
      <translation>拖动以框选想要的部分，或拖动选框的边。方向键移动选框左上角，加 Shift 移动右下角。</translation>
    </message>
    <message>
      <source>Board from a picture</source>
      <translation>从图片识别盘面</translation>
    </message>
    <message>
      <source>It is a drawing or a photo</source>
      <translation>这是图画或照片</translation>
    </message>
    <message>
      <source>Makes a level that looks like the picture.</source>
      <translation>生成一个与图片相像的关卡。</translation>
    </message>
    <message>
      <source>Snap to cells</source>
      <translation>对齐格子</translation>
    </message>
    <message>
      <source>Whole picture</source>
      <translation>整张图片</translation>
    </message>
    <message>
      <source>Find again</source>
      <translation>重新查找</translation>
    </message>
    <message>
      <source>Use this board</source>
      <translation>使用此盘面</translation>
    </message>
    <message>
      <source>Nothing was read: {cause}. Fit the frame to the board and set its size.</source>
      <translation>未能识别：{cause}。请让选框对准盘面，并设置行数和列数。</translation>
    </message>
    <message>
      <source>What was read</source>
      <translation>识别结果</translation>
    </message>
    <message>
      <source>This cannot be opened: {cause}.</source>
      <translation>无法打开：{cause}。</translation>
    </message>
    <message>
      <source>Looking for the board…</source>
      <translation>正在查找盘面…</translation>
    </message>
    <message>
      <source>No board was found, so it is taken as a drawing.</source>
      <translation>未找到盘面，因此按图画处理。</translation>
    </message>
    <message>
      <source>Board as it was read</source>
      <translation>识别出的盘面</translation>
    </message>
    <message>
      <source>Next doubtful</source>
      <translation>下一个存疑格</translation>
    </message>
    <message>
      <source>{n} cell is doubtful, and has a striped border.</source>
      <translation>有 {n} 格存疑，已用条纹边框标出。</translation>
    </message>
    <message>
      <source>{n} cells are doubtful, and have a striped border.</source>
      <translation>有 {n} 格存疑，已用条纹边框标出。</translation>
    </message>
    <message>
      <source>The board may go on past the frame.</source>
      <translation>盘面可能超出了选框。</translation>
    </message>
    <message>
      <source>{cell}, doubtful</source>
      <translation>{cell}，存疑</translation>
    </message>
    <message>
      <source>One board of {rows} × {cols}</source>
      <translation>一个 {rows} × {cols} 的盘面</translation>
    </message>
    <message>
      <source>{n} boards; the first is {rows} × {cols}</source>
      <translation>{n} 个盘面，第一个为 {rows} × {cols}</translation>
    </message>
    <message>
      <source>How should this be read?</source>
      <translation>要如何读取？</translation>
    </message>
    <message>
      <source>This can be read in more than one way.</source>
      <translation>此内容有多种读取方式。</translation>
    </message>
    <message>
      <source>Play back</source>
      <translation>播放</translation>
    </message>
    <message>
      <source>Step forward</source>
      <translation>前进一步</translation>
    </message>
    <message>
      <source>Replay position</source>
      <translation>回放进度</translation>
    </message>
    <message>
      <source>Replay speed</source>
      <translation>回放速度</translation>
    </message>
    <message>
      <source>Play or pause (Space)</source>
      <translation>播放或暂停（空格）</translation>
    </message>
    <message>
      <source>Proven best</source>
      <translation>已证明最优</translation>
    </message>
    <message>
      <source>Searching</source>
      <translation>搜索中</translation>
    </message>
    <message>
      <source>Won</source>
      <translation>胜利</translation>
    </message>
    <message>
      <source>{now} (best {best})</source>
      <translation>{now}（最高 {best}）</translation>
    </message>
    <message>
      <source>Lost</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>Export all as CSV…</source>
      <translation>全部导出为 CSV…</translation>
    </message>
    <message>
      <source>{result}, aided</source>
      <translation>{result}（有辅助）</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>An unexpected error stopped this work.</source>
      <translation>发生意外错误，此任务已中止。</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭提示</translation>
    </message>
    <message>
      <source>Show the side panel ({key})</source>
      <translation>显示侧边栏（{key}）</translation>
    </message>
    <message>
      <source>Tiling</source>
      <translation>格子形状</translation>
    </message>
    <message>
      <source>First splash</source>
      <translation>初试水花</translation>
    </message>
    <message>
      <source>Pick a color, and the area at the ring takes it. Make the whole board one color in as few moves as you can.</source>
      <translation>选一种颜色，圆圈所在的区域就会变成这种颜色。用尽量少的步数把整个盘面变成同一种颜色。</translation>
    </message>
    <message>
      <source>Little house</source>
      <translation>小房子</translation>
    </message>
    <message>
      <source>One move takes every area of that color that touches the flood. Four moves are enough here.</source>
      <translation>一步会吞并与已淹没区域相邻的所有该色区域。这里四步就够了。</translation>
    </message>
    <message>
      <source>Less is more</source>
      <translation>以少胜多</translation>
    </message>
    <message>
      <source>Taking the most cells at each move needs seven moves here. Par is five.</source>
      <translation>每步都吞下最多的格子，在这里要走七步。最少只需五步。</translation>
    </message>
    <message>
      <source>Bumblebee</source>
      <translation>熊蜂</translation>
    </message>
    <message>
      <source>A hexagon has six neighbors, so a flood spreads fast.</source>
      <translation>六边形有六个邻格，所以颜色蔓延得很快。</translation>
    </message>
    <message>
      <source>Toadstool</source>
      <translation>蘑菇</translation>
    </message>
    <message>
      <source>Holes are not part of the board, so a level can have any shape.</source>
      <translation>空洞不属于盘面，所以关卡可以是任何形状。</translation>
    </message>
    <message>
      <source>Fir tree</source>
      <translation>杉树</translation>
    </message>
    <message>
      <source>From the middle</source>
      <translation>中心开花</translation>
    </message>
    <message>
      <source>A flood can start anywhere.</source>
      <translation>起点可以在任何位置。</translation>
    </message>
    <message>
      <source>Snowflake</source>
      <translation>雪花</translation>
    </message>
    <message>
      <source>Strawberry</source>
      <translation>草莓</translation>
    </message>
    <message>
      <source>Two roads</source>
      <translation>两条路</translation>
    </message>
    <message>
      <source>Heart</source>
      <translation>爱心</translation>
    </message>
    <message>
      <source>Sailboat</source>
      <translation>帆船</translation>
    </message>
    <message>
      <source>Goldfish</source>
      <translation>金鱼</translation>
    </message>
    <message>
      <source>Balloon</source>
      <translation>热气球</translation>
    </message>
    <message>
      <source>Made from a drawing in four flat colors, whose areas were split into shades until par was 14.</source>
      <translation>由一幅四色平涂的图画制成，各区域被分成深浅不同的颜色，直到最优为 14 步。</translation>
    </message>
    <message>
      <source>Shallows</source>
      <translation>浅滩</translation>
    </message>
    <message>
      <source>Pinwheel</source>
      <translation>风车</translation>
    </message>
    <message>
      <source>A flood crosses the sides of triangles, and never their corners.</source>
      <translation>颜色只沿三角形的边蔓延，不会穿过顶点。</translation>
    </message>
    <message>
      <source>Butterfly</source>
      <translation>蝴蝶</translation>
    </message>
    <message>
      <source>Life ring</source>
      <translation>救生圈</translation>
    </message>
    <message>
      <source>Undertow</source>
      <translation>暗流</translation>
    </message>
    <message>
      <source>North star</source>
      <translation>北极星</translation>
    </message>
    <message>
      <source>Hourglass</source>
      <translation>沙漏</translation>
    </message>
    <message>
      <source>Cat</source>
      <translation>小猫</translation>
    </message>
    <message>
      <source>Crosscurrent</source>
      <translation>横流</translation>
    </message>
    <message>
      <source>Breakwater</source>
      <translation>防波堤</translation>
    </message>
    <message>
      <source>Maelstrom</source>
      <translation>大漩涡</translation>
    </message>
    <message>
      <source>High tide</source>
      <translation>满潮</translation>
    </message>
    <message>
      <source>First touch</source>
      <translation>第一笔</translation>
    </message>
    <message>
      <source>Choose a color, then click an area to give it that color. Make the whole board one color.</source>
      <translation>先选一种颜色，再点击一个区域为它上色。让整个盘面变成同一种颜色。</translation>
    </message>
    <message>
      <source>Ladybug</source>
      <translation>瓢虫</translation>
    </message>
    <message>
      <source>An area joins every neighbor that has its new color. One move can take all the spots.</source>
      <translation>区域会与所有同为新颜色的邻区合并。一步就能收下所有斑点。</translation>
    </message>
    <message>
      <source>Bull's-eye</source>
      <translation>靶心</translation>
    </message>
    <message>
      <source>Five rings, two moves. Which ring is in the middle of the others?</source>
      <translation>五个环，两步完成。哪个环处在其余各环的正中间？</translation>
    </message>
    <message>
      <source>Footbridge</source>
      <translation>小桥</translation>
    </message>
    <message>
      <source>The best area is not the largest, but the one that touches the most.</source>
      <translation>最好的区域不是最大的，而是邻区最多的。</translation>
    </message>
    <message>
      <source>Posy</source>
      <translation>小花束</translation>
    </message>
    <message>
      <source>A move can remove one color at most. Four colors in three moves leave none to waste.</source>
      <translation>一步最多消去一种颜色。三步处理四种颜色，一步也不能浪费。</translation>
    </message>
    <message>
      <source>Nightfall</source>
      <translation>夜幕</translation>
    </message>
    <message>
      <source>This board must end in the color of the night sky, so keep that one for last.</source>
      <translation>这个盘面必须以夜空的颜色收尾，所以把它留到最后。</translation>
    </message>
    <message>
      <source>Two eyes</source>
      <translation>两只眼</translation>
    </message>
    <message>
      <source>Staying on one area takes four moves here. Play in two places, and three will do.</source>
      <translation>只在一个区域上走需要四步。分两处走，三步就够。</translation>
    </message>
    <message>
      <source>Paper star</source>
      <translation>纸星</translation>
    </message>
    <message>
      <source>Areas that meet only at a corner do not touch.</source>
      <translation>只在角上相遇的区域不算相邻。</translation>
    </message>
    <message>
      <source>Three islands</source>
      <translation>三座岛</translation>
    </message>
    <message>
      <source>Each island is solved by itself, but all must end in one color. Choose it before you begin.</source>
      <translation>每座岛各自求解，但最后必须是同一种颜色。动手前先选好它。</translation>
    </message>
    <message>
      <source>Join the two wings early, and each move then counts twice.</source>
      <translation>尽早连起两边的翅膀，之后每一步都一举两得。</translation>
    </message>
    <message>
      <source>Coral reef</source>
      <translation>珊瑚礁</translation>
    </message>
    <message>
      <source>Lanterns</source>
      <translation>灯笼</translation>
    </message>
    <message>
      <source>Garden path</source>
      <translation>花园小径</translation>
    </message>
    <message>
      <source>On a path, look for an area between two of one color.</source>
      <translation>在小径上，找夹在两个同色区域之间的区域。</translation>
    </message>
    <message>
      <source>Rose window</source>
      <translation>玫瑰花窗</translation>
    </message>
    <message>
      <source>Quilt</source>
      <translation>拼布</translation>
    </message>
    <message>
      <source>Basket weave</source>
      <translation>篮纹</translation>
    </message>
    <message>
      <source>Carpet</source>
      <translation>地毯</translation>
    </message>
    <message>
      <source>Tumbling blocks</source>
      <translation>叠方块</translation>
    </message>
    <message>
      <source>Kaleidoscope</source>
      <translation>万花筒</translation>
    </message>
    <message>
      <source>First steps</source>
      <translation>初学乍练</translation>
    </message>
    <message>
      <source>Start at the green cross. One number at a time is enough here.</source>
      <translation>从绿色叉号开始。这一关每次看一个数字就够了。</translation>
    </message>
    <message>
      <source>Two at a time</source>
      <translation>两两结合</translation>
    </message>
    <message>
      <source>Somewhere two numbers must be read together. If you are stuck, ask for a hint.</source>
      <translation>有些地方需要把两个数字结合起来看。卡住时可以请求提示。</translation>
    </message>
    <message>
      <source>Smile</source>
      <translation>笑脸</translation>
    </message>
    <message>
      <source>Count what is left</source>
      <translation>数数剩几颗</translation>
    </message>
    <message>
      <source>Near the end, count the mines that are left.</source>
      <translation>快结束时，数一数还剩多少雷。</translation>
    </message>
    <message>
      <source>Chain of thought</source>
      <translation>环环相扣</translation>
    </message>
    <message>
      <source>Where no pattern helps, suppose a mine and see what follows.</source>
      <translation>定式帮不上忙时，假设某格是雷，看看会推出什么。</translation>
    </message>
    <message>
      <source>Honeycomb</source>
      <translation>蜂巢</translation>
    </message>
    <message>
      <source>Pyramid</source>
      <translation>金字塔</translation>
    </message>
    <message>
      <source>Expert, no luck needed</source>
      <translation>高级，不靠运气</translation>
    </message>
    <message>
      <source>Thicket</source>
      <translation>荆棘丛</translation>
    </message>
    <message>
      <source>Pencil and paper</source>
      <translation>纸和笔</translation>
    </message>
    <message>
      <source>Nothing opens here: these numbers decide every mine.</source>
      <translation>这里不会翻开任何格子：这些数字足以确定每一颗雷。</translation>
    </message>
    <message>
      <source>What is hiding here?</source>
      <translation>这里藏着什么？</translation>
    </message>
    <message>
      <source>The mines make a picture.</source>
      <translation>这些雷组成一幅图画。</translation>
    </message>
    <message>
      <source>No clue to spare</source>
      <translation>线索一条不多</translation>
    </message>
    <message>
      <source>A hexagon touches six cells, so no number is above 6.</source>
      <translation>一个六边形与六个格子相邻，所以数字不会超过 6。</translation>
    </message>
    <message>
      <source>Lifebuoy</source>
      <translation>救生圈</translation>
    </message>
    <message>
      <source>Go round either way. Somewhere, two numbers are not enough.</source>
      <translation>朝哪个方向绕都可以。有一处只看两个数字是不够的。</translation>
    </message>
    <message>
      <source>Twelve neighbors</source>
      <translation>十二个邻居</translation>
    </message>
    <message>
      <source>A triangle touches twelve cells: those at its corners count too.</source>
      <translation>一个三角形与十二个格子相邻：只在顶点相接的也算。</translation>
    </message>
    <message>
      <source>Black diamond</source>
      <translation>黑钻</translation>
    </message>
    <message>
      <source>Hard reasoning again and again, but never a guess.</source>
      <translation>一次又一次的高难推理，但从不需要猜测。</translation>
    </message>
  </context>
</TS>